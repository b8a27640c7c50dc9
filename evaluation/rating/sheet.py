"""What one rater is shown of one stage. Nothing in it names a video, a run or another rater."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from ..design.stages import CLIP_STAGES, PRACTICE_FOR, Stage
from ..models import Answer, Participant, Step, Study
from ..raters.assignment import expected_seconds
from .answers import unfitting_choices

PREVIEW_CLIPS = 100


def sheet_of(participant: Participant, stage: str) -> dict[str, Any]:
    if stage in PRACTICE_FOR:
        return _practice_sheet(participant.study, stage)
    steps = participant.steps.filter(stage=stage)
    answers: dict[UUID, dict[str, Any]] = defaultdict(dict)
    for step_id, question, value, given_at in Answer.objects.filter(step__in=steps).values_list(
        "step", "question", "value", "given_at"
    ):
        answers[step_id][question] = {"value": value, "given_at": given_at}
    needed = [
        "participant",
        "stage",
        "seconds",
        "clip__run__verdicts",
        "clip__run__video__frame_rate",
    ]
    entries = (
        _entry(step, reverse("step-video", args=[step.pk]) if step.clip else None) | {"answers": answers[step.pk]}
        for step in steps.select_related("clip__run__video").only(*needed)
    )
    return _sheet(participant.study, stage, entries)


def preview_sheet(study: Study, stage: str) -> dict[str, Any]:
    """From steps that are never saved."""
    if stage in PRACTICE_FOR:
        return _practice_sheet(study, stage)
    if stage not in CLIP_STAGES:
        return _sheet(study, stage, [_entry(Step(stage=stage), None)])
    entries = []
    for clip in study.clips.select_related("run__video")[:PREVIEW_CLIPS]:
        route, key = (
            ("api-video-clean", clip.run.video_id) if stage == Stage.CLEAN else ("api-run-overlay", clip.run_id)
        )
        entries.append(_entry(Step(stage=stage, clip=clip), reverse(route, args=[key])))
    return _sheet(study, stage, entries)


def _practice_sheet(study: Study, stage: str) -> dict[str, Any]:
    return _sheet(study, stage, [_entry(Step(stage=stage), reverse("practice-video", args=[study.pk, stage]))])


def _entry(step: Step, video: str | None) -> dict[str, Any]:
    return {
        "id": step.pk,
        "video": video,
        "frame_rate": step.clip.run.video.frame_rate if step.clip else 25,
        "unfitting": unfitting_choices(step),
        "seconds": step.seconds,
        "answers": {},
    }


def _sheet(study: Study, stage: str, steps: Iterable[dict[str, Any]]) -> dict[str, Any]:
    times = expected_seconds(study)
    later = list(times.values())[list(times).index(stage) + 1 :]
    return {
        "steps": list(steps),
        "step_seconds": times[stage][1],
        "later_seconds": sum(count * seconds for count, seconds in later),
        "now": timezone.now(),
    }
