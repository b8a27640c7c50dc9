"""A finished sweep's verdicts against the present labels: the paper's Table 10, curves, and a paired comparison."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

import numpy as np

from processing.vision.alarms.events import ALARM, EVENTS, QUIET, UNOBSERVABLE

from ..models import Sweep
from ..results.performance import Judged, labels_and_verdicts
from ..stats.folds import three_folds
from ..stats.metrics import confusion, paired_differences, point_estimates

VERDICTS = {verdict[0]: verdict for verdict in (ALARM, QUIET, UNOBSERVABLE)}


def sweep_figures(
    sweep: Sweep, clips: list[dict[str, Any]], rated_by: dict[str, list[int]], seed: int
) -> dict[str, Any]:
    """`rated_by` has, for each profile whose alarms were rated, the places of its clips in `clips`."""
    labels = np.array([[clip[alarm]["label"] for clip in clips] for alarm in EVENTS], float)
    groups = defaultdict(list)
    for variant in sweep.job.result["variants"]:
        verdicts = np.array([[VERDICTS[letter] for letter in variant[alarm]] for alarm in EVENTS])
        groups[variant["group"]].append(variant | {"verdicts": verdicts})

    def scored(variant: dict[str, Any], among: Any = slice(None)) -> dict[str, Any]:
        pairs = zip(EVENTS, labels[:, among], variant["verdicts"][:, among], strict=True)
        return {alarm: _estimates(known, verdicts) for alarm, known, verdicts in pairs}

    (baseline,), curve = groups.pop("baseline"), groups.pop("curve")
    rows = [
        {"setting": variant["name"]} | scored(variant)
        for variant in (baseline, *groups.pop("radii"), *groups.pop("downscaled", ()))
    ]
    for group, grid in groups.items():
        for number, fold in enumerate(
            three_folds(labels, np.array([variant["verdicts"] for variant in grid]), seed=seed), 1
        ):
            chosen = grid[fold.setting]
            rows.append({"setting": f"{group} {number}: {chosen['name']}"} | scored(chosen, fold.held_out))

    comparisons = {
        profile: {
            alarm: _comparison([clips[place][alarm] for place in places], verdicts[places], seed)
            for alarm, verdicts in zip(EVENTS, baseline["verdicts"], strict=True)
        }
        for profile, places in rated_by.items()
    }
    curves = {
        alarm: [{"threshold": variant["thresholds"][index]} | scored(variant)[alarm] for variant in curve]
        for index, alarm in enumerate(EVENTS)
    }
    figures = {"profile": sweep.profile_name, "robustness": rows, "curves": curves}
    if len(comparisons) > 1:
        return figures | {"comparison": {}, "comparison_by_profile": comparisons}
    return figures | {"comparison": next(iter(comparisons.values()))}


def _comparison(rated: list[Judged], verdicts: np.ndarray, seed: int) -> dict[str, Any]:
    labels, rated_verdicts = labels_and_verdicts(rated)
    differences = paired_differences(labels, rated_verdicts, verdicts, seed=seed)
    return {
        "rated": _estimates(labels, rated_verdicts),
        "this": _estimates(labels, verdicts),
        "unobservable": int((verdicts[~np.isnan(labels)] == UNOBSERVABLE).sum()),
        "difference": {name: asdict(metric) for name, metric in differences.items()},
    }


def _estimates(labels: np.ndarray, verdicts: np.ndarray) -> dict[str, Any]:
    counts = confusion(labels, verdicts)
    return point_estimates(counts) | {"n": int(counts.sum())}
