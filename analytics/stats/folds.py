"""The paper's sensitivity analysis: choose a setting on one third of the clips, and test it on the other two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .metrics import confusion, metric_values

FOLDS = 3


class Fold(NamedTuple):
    """The index of the setting that won on one third of the clips, and the clips to test it on."""

    setting: int
    held_out: np.ndarray  # the clips' indices


def three_folds(labels: np.ndarray, verdicts: np.ndarray, *, seed: int) -> Iterator[Fold]:
    """Yields a Fold for each third of the labelled clips, or nothing if there are fewer than three clips.

    `labels` is alarms by clips, with NaN for none, and `verdicts` is settings by alarms by clips. The setting with the
    best mean F1 wins, and of equals the first, so the baseline should come first.
    """
    clips = np.random.default_rng(seed).permutation(np.flatnonzero(~np.isnan(labels).all(axis=0)))
    if len(clips) < FOLDS:
        return
    for tuning in np.array_split(clips, FOLDS):
        scores = [sum(map(_f1, labels[:, tuning], setting[:, tuning], strict=True)) for setting in verdicts]
        yield Fold(int(np.argmax(scores)), np.setdiff1d(clips, tuning))


def _f1(labels: np.ndarray, verdicts: np.ndarray) -> float:
    """F1, taken as 1 where it is undefined: with no event and no alarm there was no error."""
    return float(np.nan_to_num(metric_values(confusion(labels, verdicts), "f1"), nan=1))
