"""Telling a column of numbered targets from a column of ratings, by its values."""

import numpy as np

from .cells import Scale

LEAST_SPAN = 4  # of the usual ratings, so that no rating from 1 to 5 counts as far from the others
# The numbers of targets from which such an order in a column is no chance.
LEAST_COUNTING = 5
LEAST_SORTED = 8
# Correlations with the other columns, which suggest a rater.
SOME_AGREEMENT = 0.5
CLOSE_AGREEMENT = 0.8


def are_ids(column: np.ndarray, others: np.ndarray, scale: Scale | None) -> bool:
    """Whether these are whole numbers that lie far from the `others` ratings, or that count the rows."""
    given = np.isfinite(column)
    if (column[given] % 1).any():
        return False
    if is_off_scale(column, scale or usual_range(others)):
        return True
    return counts_rows(column) and _agreement(column, others) < CLOSE_AGREEMENT


def may_be_ids(column: np.ndarray, others: np.ndarray) -> bool:
    """Whether it only rises, and not because the table was sorted by a rater who agrees with the `others`."""
    if not is_sorted(column) or any(map(is_sorted, others.T)):
        return False
    return counts_rows(column) or column.max() > np.nanmax(others) + 1 or _agreement(column, others) < SOME_AGREEMENT


def _agreement(column: np.ndarray, others: np.ndarray) -> float:
    """The correlation with the others' mean."""
    means = np.nansum(others, axis=1) / np.maximum(1, np.isfinite(others).sum(axis=1))
    return float(np.corrcoef(column, means)[0, 1]) if np.ptp(means) else 0.0


def counts_rows(column: np.ndarray) -> bool:
    """Whether the column goes up by one in each row, for too long to be chance."""
    return len(column) >= LEAST_COUNTING and bool((np.diff(column) == 1).all())


def is_sorted(column: np.ndarray) -> bool:
    """Whether the column is in rising order, like patients' numbers or the ratings that a table is sorted by."""
    is_long_run = len(column) >= LEAST_SORTED and (np.diff(column) >= 0).all() and len(np.unique(column)) > 2
    return bool(is_long_run) or counts_rows(column)


def is_off_scale(column: np.ndarray, scale: tuple[float, float]) -> bool:
    """Whether most of its numbers are outside the scale."""
    low, high = scale
    numbers = column[np.isfinite(column)]
    return bool(((numbers < low) | (numbers > high)).sum() > len(numbers) / 2)


def usual_range(ratings: np.ndarray) -> tuple[float, float]:
    """A generous guess at the scale: a typical column's range, and as much again on each side."""
    rated = ratings[:, np.isfinite(ratings).any(axis=0)]
    if not rated.size:
        return -np.inf, np.inf
    low = np.median(np.nanmin(rated, axis=0))
    high = np.median(np.nanmax(rated, axis=0))
    span = max(LEAST_SPAN, high - low)
    return float(low - span), float(high + span)
