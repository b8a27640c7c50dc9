"""Testing models on clips that none of them has seen, each with its own feedback."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..parallel import across_cores
from .boxes import LABELS
from .dataset import Clip, samples
from .detector import SceneDetector
from .labels import BadLabels
from .metrics import Tally
from .model_file import ModelSettings
from .sequence import CONFIDENT, FAINT


def evaluate(models: Sequence[Path], clips: Sequence[Clip], *, blur: bool = False) -> dict[str, Any]:
    """Each model's average precision and confusion matrix on the unseen clips, ready for JSON.

    Raises BadModel or BadLabels.
    """
    settings = [SceneDetector(model).settings for model in models]
    unseen = unseen_clips(clips, settings)
    calls = [(model, clip, blur) for model in models for clip in unseen]
    totals = [Tally() for _ in models]
    for position, tally in enumerate(across_cores(tally_clip, calls)):
        totals[position // len(unseen)].merge(tally)
    return {
        "clips": [{"name": clip.video.name, "group": clip.group} for clip in unseen],
        "clips_left_out": len(clips) - len(unseen),
        "confusion_labels": [*LABELS, "background"],
        "confusion_least_score": CONFIDENT,
        "models": [_result(*each) for each in zip(models, settings, totals, strict=True)],
    }


def unseen_clips(clips: Sequence[Clip], settings: Sequence[ModelSettings]) -> list[Clip]:
    """The clips of patients whom no model was trained or validated on. Raises BadLabels if that leaves none."""
    seen = {digest for each in settings for digest in each.seen_clips}
    known = {clip.group for clip in clips if clip.digest in seen}
    unseen = [clip for clip in clips if clip.group not in known]
    if not unseen:
        raise BadLabels("Every clip or patient here was used in training or validation, so none can be a test.")
    return unseen


def tally_clip(model: Path, clip: Clip, blur: bool) -> Tally:
    """Runs a model through one clip, and counts its hits and misses in the labelled frames."""
    detector = SceneDetector(model, least_score=FAINT)
    tally = Tally()
    for picture, truth in samples(clip, detector.sample_seconds, blur=blur):
        predicted = detector.detect(picture)
        if truth:
            tally.add_frame(predicted, truth)
    return tally


def _result(model: Path, settings: ModelSettings, tally: Tally) -> dict[str, Any]:
    return {
        "model": model.name,
        **settings.model_dump(include={"input", "seed", "best_epoch", "epochs"}),
        "frames": tally.frames,
        "objects": {label: tally.objects[label] for label in LABELS},
        "ap50": {label: tally.average_precision(label) for label in LABELS},
        "map50": tally.mean_average_precision(),
        "confusion": tally.confusion.tolist(),
    }
