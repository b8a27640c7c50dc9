"""The alarms against the reference labels."""

from collections import Counter, defaultdict
from dataclasses import asdict
from typing import Any

import numpy as np

from processing.library.attributes import NOT_GIVEN, TABLE_1, title_of
from processing.vision.alarms.events import UNOBSERVABLE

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

Judged = dict[str, Any]  # a clip's label and verdict for one alarm
SEVERAL_PROFILES = "Several profiles scored the clips, and each has figures of its own."


def labels_and_verdicts(judged: list[Judged]) -> tuple[np.ndarray, np.ndarray]:
    """As `stats.metrics` takes them."""
    return np.array([clip["label"] for clip in judged], float), np.array([clip["verdict"] for clip in judged], str)


def cell_of(judged: Judged) -> str:
    if judged["label"] is None:
        return "unlabelled"
    if judged["verdict"] == UNOBSERVABLE:
        return UNOBSERVABLE
    return CELLS[cells_of(*labels_and_verdicts([judged]))[0]]


def alarm_figures(
    clips: list[dict[str, Any]], alarm: str, delays: dict[int, float | None], seed: int
) -> dict[str, Any]:
    """Of clips that one profile scored. `delays` has, by number, each clip on which a rater marked an onset."""
    counts = confusion(*labels_and_verdicts([clip[alarm] for clip in clips]))
    cells = dict(zip(CELLS, counts.tolist(), strict=True))
    found = [clip["number"] for clip in clips if clip[alarm]["cell"] == "tp"]
    return _label_figures(clips, alarm) | {
        "confusion": {cell: cells[cell] for cell in ("tp", "fp", "fn", "tn")},
        "unobservable": {side: cells[f"unobservable_{side}"] for side in ("positive", "negative")},
        "metrics": _metrics(counts, seed),
        "observed_only": _observed_only(counts, seed),
        "coverage": float(counts @ OBSERVED / counts.sum()) if counts.any() else None,
        "delay": _delay([delays[number] for number in found if number in delays]),
        "subgroups": [group for attribute in TABLE_1 for group in _subgroups(clips, alarm, attribute)],
    }


def unpooled_figures(clips: list[dict[str, Any]], alarm: str) -> dict[str, Any]:
    """Of clips that several profiles scored. Their pooled accuracy would be that of no system, so it stays blank."""
    return _label_figures(clips, alarm) | {"metrics": {name: asdict(Metric(note=SEVERAL_PROFILES)) for name in RATIOS}}


def _label_figures(clips: list[dict[str, Any]], alarm: str) -> dict[str, Any]:
    labels = Counter(clip[alarm]["label"] for clip in clips)
    return {
        "labels": {"positive": labels[True], "negative": labels[False], "unlabelled": labels[None]},
        "bases": dict(sorted(Counter(clip[alarm]["basis"] for clip in clips).items())),
    }


def _metrics(counts: np.ndarray, seed: int) -> dict[str, Any]:
    return {name: asdict(metric) for name, metric in performance(counts, seed=seed).items()}


def _observed_only(counts: np.ndarray, seed: int) -> dict[str, Any]:
    metrics = _metrics(counts * OBSERVED, seed)
    return {
        name: found | {"note": found["note"].replace("No clip", "No observed clip")} for name, found in metrics.items()
    }


def _delay(delays: list[float | None]) -> dict[str, Any]:
    paired = [delay for delay in delays if delay is not None]
    quartiles = np.percentile(paired, [0, 25, 50, 75, 100]).tolist() if paired else None
    return {"n": len(paired), "unpaired": len(delays) - len(paired), "quartiles": quartiles}


def _subgroups(clips: list[dict[str, Any]], alarm: str, attribute: str) -> list[dict[str, Any]]:
    members = defaultdict(list)
    for clip in clips:
        members[clip["attributes"].get(attribute, NOT_GIVEN)].append(clip[alarm])
    groups = []
    for value in sorted(members) if len(members) > 1 else ():
        counts = confusion(*labels_and_verdicts(members[value]))
        found, positives = int(counts[CELLS.index("tp")]), int(counts @ POSITIVES)
        groups.append(
            {"attribute": title_of(attribute), "value": value, "clips": len(members[value]), "n": int(counts.sum())}
            | {"positives": positives, "negatives": int(counts @ NEGATIVES), "metrics": point_estimates(counts)}
            | {"recall_wilson": wilson_interval(found, positives) if positives else None}
        )
    return groups
