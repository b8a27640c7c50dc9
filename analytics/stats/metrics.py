"""Accuracy, precision, recall, specificity and F1, with intervals from resampling clips.

An unobservable clip counts as not right (intention to diagnose), so no system gains by seeing less.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtri

RESAMPLES = 10_000
VERDICTS = ("unobservable", "alarm", "quiet")
# For each verdict in turn: the clips that are labelled positive, then those labelled negative.
CELLS = ("unobservable_positive", "unobservable_negative", "tp", "fp", "fn", "tn")


def _weights(**of_cells: int) -> np.ndarray:
    return np.array([of_cells.get(cell, 0) for cell in CELLS])


POSITIVES = _weights(tp=1, fn=1, unobservable_positive=1)
NEGATIVES = _weights(tn=1, fp=1, unobservable_negative=1)
FIRED = _weights(tp=1, fp=1)
OBSERVED = _weights(tp=1, fp=1, fn=1, tn=1)
NO_CLIPS = "No clip has both a label and a verdict."
# Each metric is a weighted sum of the cells over another, with why that other can be zero.
RATIOS = {
    "accuracy": (_weights(tp=1, tn=1), POSITIVES + NEGATIVES, NO_CLIPS),
    "precision": (_weights(tp=1), FIRED, "The alarm never went off."),
    "recall": (_weights(tp=1), POSITIVES, "No clip is labelled positive."),
    "specificity": (_weights(tn=1), NEGATIVES, "No clip is labelled negative."),
    "f1": (_weights(tp=2), POSITIVES + FIRED, "No clip is labelled positive and the alarm never went off."),
}

Interval = tuple[float, float]


@dataclass(frozen=True)
class Metric:
    """One figure with its intervals, or a note on why there is none."""

    value: float | None = None
    bootstrap: Interval | None = None  # 95%, percentile
    wilson: Interval | None = None  # 95%; it stays honest at 24 of 24, where every resample gives 1
    n: int = 0  # clips that the figure rests on
    note: str = ""  # why it is missing


def cells_of(labels: np.ndarray, verdicts: np.ndarray) -> np.ndarray:
    """Each labelled clip's index into CELLS. A label is 1, 0, or NaN for none; a verdict is one of VERDICTS."""
    rows = np.select([verdicts == verdict for verdict in VERDICTS], range(len(VERDICTS)))
    return (2 * rows + (labels == 0))[~np.isnan(labels)]


def confusion(labels: np.ndarray, verdicts: np.ndarray) -> np.ndarray:
    """How many labelled clips fall in each of CELLS."""
    return np.bincount(cells_of(labels, verdicts), minlength=len(CELLS))


def metric_values(counts: np.ndarray, name: str) -> np.ndarray:
    """The metric `name` of each table in `counts`, which has CELLS along its last axis. NaN where it is undefined."""
    numerator, denominator, _ = RATIOS[name]
    with np.errstate(invalid="ignore"):
        return (counts @ numerator) / (counts @ denominator)


def resample(counts: np.ndarray, seed: int) -> np.ndarray:
    """The counts of RESAMPLES bootstrap resamples, a row each.

    Drawing clips with replacement and counting them is the same as one multinomial draw over the cells.
    """
    return np.random.default_rng(seed).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)


def percentile_interval(values: np.ndarray) -> Interval:
    """The middle 95% of the resamples' values. Those in which the figure is undefined are left out."""
    low, high = np.nanpercentile(values, [2.5, 97.5]).tolist()
    return low, high


def wilson_limits(share: float, trials: Any) -> tuple[Any, Any]:
    """Wilson's 95% score interval. `trials` may be an array. SciPy's takes only one, and imports slowly."""
    z = ndtri(0.975)
    centre = trials * share + z**2 / 2
    half = z * np.sqrt(trials * share * (1 - share) + z**2 / 4)
    return (centre - half) / (trials + z**2), (centre + half) / (trials + z**2)


def wilson_interval(successes: int, trials: int) -> Interval:
    """Wilson's 95% interval for one proportion, kept within 0 and 1."""
    low, high = np.clip(wilson_limits(successes / trials, trials), 0, 1).tolist()
    return low, high


def point_estimates(counts: np.ndarray) -> dict[str, float | None]:
    """Each metric's value without an interval, or None where it is undefined."""
    return {
        name: float(metric_values(counts, name)) if counts @ denominator else None
        for name, (_, denominator, _) in RATIOS.items()
    }


def paired_differences(labels: np.ndarray, first: np.ndarray, second: np.ndarray, *, seed: int) -> dict[str, Metric]:
    """Each metric of the `second` verdicts minus that of the `first`, with a bootstrap interval.

    Both are scored on the same resample of clips, so what they share cancels out.
    """
    size = len(CELLS)
    joint = np.bincount(size * cells_of(labels, first) + cells_of(labels, second), minlength=size**2)
    observed_then_resampled = [joint, resample(joint, seed)] if joint.any() else [joint]
    tables = np.vstack(observed_then_resampled).reshape(-1, size, size)
    metrics = {}
    for name in RATIOS:
        differences = metric_values(tables.sum(axis=1), name) - metric_values(tables.sum(axis=2), name)
        if np.isnan(differences[0]):
            metrics[name] = Metric(note="It is undefined for one of the two.")
        else:
            metrics[name] = Metric(float(differences[0]), percentile_interval(differences[1:]), n=int(joint.sum()))
    return metrics


def performance(counts: np.ndarray, *, seed: int) -> dict[str, Metric]:
    """Each metric of these counts, with its bootstrap interval and, except for F1, Wilson's."""
    if not counts.any():
        return dict.fromkeys(RATIOS, Metric(note=NO_CLIPS))
    resamples = resample(counts, seed)
    metrics = {}
    for name, (numerator, denominator, why_undefined) in RATIOS.items():
        if counts @ denominator:
            interval = percentile_interval(metric_values(resamples, name))
            wilson = None if name == "f1" else wilson_interval(int(counts @ numerator), int(counts @ denominator))
            clips = int(counts @ np.sign(denominator))  # F1's denominator counts a true positive twice.
            metrics[name] = Metric(float(metric_values(counts, name)), interval, wilson, clips)
        else:
            metrics[name] = Metric(note=why_undefined)
    return metrics
