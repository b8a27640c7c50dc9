"""The alarms against the reference labels."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from processing.library.attributes import NOT_GIVEN, TABLE_1, title_of
from processing.vision.alarms.events import UNOBSERVABLE, Event

from ..stats.metrics import (
    CELLS,
    NEGATIVES,
    OBSERVED,
    POSITIVES,
    RATIOS,
    Metric,
    cells_of,
    confusion,
    performance,
    point_estimates,
    wilson_interval,
)
from .schema import (
    Basis,
    ClipRow,
    Confusion,
    Delay,
    Judgement,
    LabelCounts,
    Metrics,
    Performance,
    Subgroup,
    Unobserved,
    Unpooled,
)

SEVERAL_PROFILES = "Several profiles scored the clips, and each has figures of its own."


def labels_and_verdicts(judgements: list[Judgement]) -> tuple[np.ndarray, np.ndarray]:
    """The judgements as the two arrays that `stats.metrics` takes."""
    labels = np.array([judgement.label for judgement in judgements], float)
    verdicts = np.array([judgement.verdict for judgement in judgements], str)
    return labels, verdicts


def cell_of(label: bool | None, verdict: str) -> str:
    """Where a clip falls in the confusion matrix: tp, fp, fn or tn, or else unlabelled or unobservable."""
    if label is None:
        return "unlabelled"
    if verdict == UNOBSERVABLE:
        return UNOBSERVABLE
    (index,) = cells_of(np.array([label], float), np.array([verdict]))
    return CELLS[index]


def performance_of(clips: list[ClipRow], event: Event, delays: dict[int, float | None], seed: int) -> Performance:
    """How well the event's alarm did on clips that one profile scored.

    `delays` has, by number, each clip on which a rater marked an onset.
    """
    judgements = [clip.judgements[event.key] for clip in clips]
    counts = confusion(*labels_and_verdicts(judgements))
    cells = dict(zip(CELLS, counts.tolist(), strict=True))
    true_positives = [clip.number for clip in clips if clip.judgements[event.key].cell == "tp"]
    return Performance(
        labels=_label_counts(judgements),
        bases=_bases(judgements),
        confusion=Confusion(tp=cells["tp"], fp=cells["fp"], fn=cells["fn"], tn=cells["tn"]),
        unobservable=Unobserved(positive=cells["unobservable_positive"], negative=cells["unobservable_negative"]),
        metrics=performance(counts, seed=seed),
        observed_only=_observed_only(counts, seed),
        coverage=float(counts @ OBSERVED / counts.sum()) if counts.any() else None,
        delay=_delay([delays[number] for number in true_positives if number in delays]),
        subgroups=[group for attribute in TABLE_1 for group in _subgroups(clips, event, attribute)],
    )


def unpooled(clips: list[ClipRow], event: Event) -> Unpooled:
    """The labels of clips that several profiles scored. Their pooled accuracy would be that of no system."""
    judgements = [clip.judgements[event.key] for clip in clips]
    blank = dict.fromkeys(RATIOS, Metric(note=SEVERAL_PROFILES))
    return Unpooled(labels=_label_counts(judgements), bases=_bases(judgements), metrics=blank)


def _label_counts(judgements: list[Judgement]) -> LabelCounts:
    labels = Counter(judgement.label for judgement in judgements)
    return LabelCounts(positive=labels[True], negative=labels[False], unlabelled=labels[None])


def _bases(judgements: list[Judgement]) -> dict[Basis, int]:
    return dict(sorted(Counter(judgement.basis for judgement in judgements).items()))


def _observed_only(counts: np.ndarray, seed: int) -> Metrics:
    return {
        name: replace(metric, note=metric.note.replace("No clip", "No observed clip"))
        for name, metric in performance(counts * OBSERVED, seed=seed).items()
    }


def _delay(delays: list[float | None]) -> Delay:
    paired = [delay for delay in delays if delay is not None]
    quartiles = np.percentile(paired, [0, 25, 50, 75, 100]).tolist() if paired else None
    return Delay(n=len(paired), unpaired=len(delays) - len(paired), quartiles=quartiles)


def _subgroups(clips: list[ClipRow], event: Event, attribute: str) -> list[Subgroup]:
    """One for each value of the attribute, unless all the clips have the same."""
    members = defaultdict(list)
    for clip in clips:
        members[clip.attributes.get(attribute, NOT_GIVEN)].append(clip.judgements[event.key])
    if len(members) < 2:
        return []
    return [_subgroup(attribute, value, members[value]) for value in sorted(members)]


def _subgroup(attribute: str, value: str, judgements: list[Judgement]) -> Subgroup:
    counts = confusion(*labels_and_verdicts(judgements))
    found, positives = int(counts[CELLS.index("tp")]), int(counts @ POSITIVES)
    return Subgroup(
        attribute=title_of(attribute),
        value=value,
        clips=len(judgements),
        n=int(counts.sum()),
        positives=positives,
        negatives=int(counts @ NEGATIVES),
        metrics=point_estimates(counts),
        recall_wilson=wilson_interval(found, positives) if positives else None,
    )
