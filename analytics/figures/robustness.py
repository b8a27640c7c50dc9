"""A finished sweep's verdicts against the present labels: the paper's Table 10, curves, and a paired comparison."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

import numpy as np

from processing.vision.rules.readings import ALARMS
from processing.vision.summary import ALARM, QUIET, UNOBSERVABLE

from ..models import Sweep
from ..stats.folds import three_folds
from ..stats.metrics import confusion, paired_differences, point_estimates

VERDICTS = {verdict[0]: verdict for verdict in (ALARM, QUIET, UNOBSERVABLE)}


def sweep_figures(sweep: Sweep, clips: list[dict[str, Any]], seed: int) -> dict[str, Any]:
    """Here an unobservable clip counts as no alarm, so that no setting gains by seeing less."""
    labels = np.array([[clip[alarm]["label"] for clip in clips] for alarm in ALARMS], float)
    groups = defaultdict(list)
    for variant in sweep.job.result["variants"]:
        verdicts = np.array([[VERDICTS[letter] for letter in variant[alarm]] for alarm in ALARMS])
        groups[variant["group"]].append(
            variant | {"fired": verdicts == ALARM, "unseen": (verdicts == UNOBSERVABLE).sum(axis=1)}
        )

    def scored(variant: dict[str, Any], among: Any = slice(None)) -> dict[str, Any]:
        pairs = zip(ALARMS, labels[:, among], variant["fired"][:, among], strict=True)
        return {alarm: _estimates(known, fired) for alarm, known, fired in pairs}

    (baseline,), curve = groups.pop("baseline"), groups.pop("curve")
    rows = [
        {"setting": variant["name"]} | scored(variant)
        for variant in (baseline, *groups.pop("radii"), *groups.pop("downscaled", ()))
    ]
    for group, grid in groups.items():
        for number, fold in enumerate(
            three_folds(labels, np.array([variant["fired"] for variant in grid]), seed=seed), 1
        ):
            chosen = grid[fold.setting]
            rows.append({"setting": f"{group} {number}: {chosen['name']}"} | scored(chosen, fold.held_out))

    comparison = {}
    for index, alarm in enumerate(ALARMS):
        known, rated = ~np.isnan(labels[index]), np.array([clip[alarm]["verdict"] == ALARM for clip in clips])
        differences = paired_differences(labels[index, known], rated[known], baseline["fired"][index, known], seed=seed)
        comparison[alarm] = {
            "rated": _estimates(labels[index], rated),
            "this": rows[0][alarm],
            "unobservable": int(baseline["unseen"][index]),
            "difference": {name: asdict(metric) for name, metric in differences.items()},
        }
    curves = {
        alarm: [{"threshold": variant["thresholds"][index]} | scored(variant)[alarm] for variant in curve]
        for index, alarm in enumerate(ALARMS)
    }
    return {"profile": sweep.profile_name, "comparison": comparison, "robustness": rows, "curves": curves}


def _estimates(labels: np.ndarray, fired: np.ndarray) -> dict[str, Any]:
    known = ~np.isnan(labels)
    return point_estimates(confusion(labels[known], fired[known])) | {"n": int(known.sum())}
