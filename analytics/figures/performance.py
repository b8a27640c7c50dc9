"""One alarm against the reference labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import numpy as np

from processing.preparing.attributes import NOT_GIVEN, TABLE_1, title_of
from processing.vision.summary import ALARM, UNOBSERVABLE

from ..stats.metrics import CELLS, cells_of, confusion, performance, point_estimates, wilson_interval

Judged = dict[str, Any]  # a clip's label and verdict for one alarm


def cell_of(judged: Judged) -> str:
    if judged["label"] is None:
        return "unlabelled"
    if judged["verdict"] == UNOBSERVABLE:
        return UNOBSERVABLE
    return CELLS[int(cells_of(np.array(judged["label"]), np.array(judged["verdict"] == ALARM)))]


def counts_of(labels: Iterable[bool | None], verdicts: Iterable[str]) -> np.ndarray:
    """The confusion matrix of the clips that have a label and could be observed."""
    pairs = zip(labels, verdicts, strict=True)
    scored = [(label, verdict == ALARM) for label, verdict in pairs if label is not None and verdict != UNOBSERVABLE]
    return confusion(*np.array(scored, bool).reshape(-1, 2).T)


def alarm_figures(clips: list[dict[str, Any]], alarm: str, seed: int) -> dict[str, Any]:
    judged = [clip[alarm] for clip in clips]
    counts = _counts(judged)
    unseen = Counter(clip["label"] for clip in judged if clip["cell"] == UNOBSERVABLE)
    worst = counts + np.array([unseen[True] * (cell == "fn") for cell in CELLS])
    labels = Counter(clip["label"] for clip in judged)
    return {
        "labels": {"positive": labels[True], "negative": labels[False], "unlabelled": labels[None]},
        "bases": dict(sorted(Counter(clip["basis"] for clip in judged).items())),
        "confusion": dict(zip(CELLS, counts.tolist(), strict=True)),
        "unobservable": {"positive": unseen[True], "negative": unseen[False]},
        "metrics": {name: asdict(metric) for name, metric in performance(counts, seed=seed).items()},
        "worst_case": {name: asdict(metric) for name, metric in performance(worst, seed=seed).items()},
        "delay": _delay(judged),
        "subgroups": [group for attribute in TABLE_1 for group in _subgroups(clips, alarm, attribute)],
    }


def _counts(judged: list[Judged]) -> np.ndarray:
    return counts_of((clip["label"] for clip in judged), (clip["verdict"] for clip in judged))


def _delay(judged: list[Judged]) -> dict[str, Any]:
    """Seconds from the raters' median onset to the alarm, over the true positives."""
    delays = [clip["start"] - clip["onset"] for clip in judged if clip["cell"] == "tp" and clip["onset"] is not None]
    return {"n": len(delays), "quartiles": np.percentile(delays, [0, 25, 50, 75, 100]).tolist() if delays else None}


def _subgroups(clips: list[dict[str, Any]], alarm: str, attribute: str) -> list[dict[str, Any]]:
    members = defaultdict(list)
    for clip in clips:
        members[clip["attributes"].get(attribute, NOT_GIVEN)].append(clip[alarm])
    groups = []
    for value in sorted(members) if len(members) > 1 else ():
        counts = _counts(members[value])
        tp, fp, fn, tn = counts.tolist()
        groups.append(
            {"attribute": title_of(attribute), "value": value, "clips": len(members[value]), "n": int(counts.sum())}
            | {"positives": tp + fn, "negatives": tn + fp, "metrics": point_estimates(counts)}
            | {"recall_wilson": wilson_interval(tp, tp + fn) if tp + fn else None}
        )
    return groups
