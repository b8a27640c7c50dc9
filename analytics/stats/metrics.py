"""Accuracy, precision, recall, specificity and F1, with intervals from resampling clips."""

from dataclasses import dataclass

import numpy as np

RESAMPLES = 10_000
CELLS = ("tp", "fp", "fn", "tn")
# Each metric is a weighted sum of the four cells over another, with why that other can be zero.
RATIOS = {
    "accuracy": ((1, 0, 0, 1), (1, 1, 1, 1), "No clip has both a label and a verdict."),
    "precision": ((1, 0, 0, 0), (1, 1, 0, 0), "The alarm never went off."),
    "recall": ((1, 0, 0, 0), (1, 0, 1, 0), "No clip is labelled positive."),
    "specificity": ((0, 0, 0, 1), (0, 1, 0, 1), "No clip is labelled negative."),
    "f1": ((2, 0, 0, 0), (2, 1, 1, 0), "No clip is labelled positive and the alarm never went off."),
}

Interval = tuple[float, float]


@dataclass(frozen=True)
class Metric:
    value: float | None = None
    bootstrap: Interval | None = None  # 95%, percentile
    note: str = ""  # why it is missing


def cells_of(labels: np.ndarray, alarms: np.ndarray) -> np.ndarray:
    """Each clip's index into CELLS."""
    return 2 * ~alarms.astype(bool) + ~labels.astype(bool)


def confusion(labels: np.ndarray, alarms: np.ndarray) -> np.ndarray:
    return np.bincount(cells_of(labels, alarms), minlength=len(CELLS))


def metric_values(counts: np.ndarray, name: str) -> np.ndarray:
    """`counts` has CELLS along its last axis. NaN where the metric is undefined."""
    above, below, _ = RATIOS[name]
    with np.errstate(invalid="ignore"):
        return (counts @ above) / (counts @ below)


def resample(counts: np.ndarray, seed: int) -> np.ndarray:
    """Drawing clips with replacement and counting them is the same as one multinomial draw over the cells."""
    return np.random.default_rng(seed).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)


def percentile_interval(values: np.ndarray) -> Interval:
    """Resamples in which the figure is undefined are left out."""
    low, high = np.nanpercentile(values, [2.5, 97.5]).tolist()
    return low, high


def performance(counts: np.ndarray, *, seed: int) -> dict[str, Metric]:
    resamples = resample(counts, seed) if counts.any() else counts
    metrics = {}
    for name, (_, below, why_undefined) in RATIOS.items():
        if counts @ below:
            interval = percentile_interval(metric_values(resamples, name))
            metrics[name] = Metric(float(metric_values(counts, name)), interval)
        else:
            metrics[name] = Metric(note=why_undefined if counts.any() else RATIOS["accuracy"][2])
    return metrics
