"""Recognising a table's "Mean", "Total" and the like by their values, whatever they are called."""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from processing.tables import column_key

MOST_AT_AN_END = 7  # summaries
GLANCE = 12  # values that are compared before all are
MOST_DECIMALS = 6
# A rater can agree with the others' median by chance. Not on this many disputed targets, with this many ratings.
TELLING_TARGETS, TELLING_CATEGORIES = 20, 4
SUMMARY_WORDS = {"mean", "average", "avg", "median", "total", "sum", "sd", "min", "max", "count"}
STATISTICS: dict[str, Callable[..., Any]] = {
    "mean": np.nanmean,
    "total": np.nansum,
    "SD": partial(np.nanstd, ddof=1),
    "population SD": np.nanstd,
    "median": np.nanmedian,
    "lowest": np.nanmin,
    "highest": np.nanmax,
    "count": lambda values, axis: np.isfinite(values).sum(axis),
}


def summary_columns(table: np.ndarray, names: list[str], *, least_share: float = 1) -> dict[int, str]:
    """The places of the columns at either end that summarise those between, each with its statistic.

    `least_share` of a column's values must fit. At least one of the columns must be more than a rater's chance fit.
    """
    columns = table.shape[1]
    cuts = sorted(product(range(MOST_AT_AN_END + 1), repeat=2), key=sum, reverse=True)
    for before, after in cuts:
        if before + after == 0 or columns - before - after < 2:
            continue
        block, found = table[:, before : columns - after], {}
        for place in [*range(before), *range(columns - after, columns)]:
            statistic = _statistic_of(block, table[:, place], least_share)
            if statistic is None:
                break
            found[place] = statistic
        else:
            if any(_is_no_chance(block, table[:, place], names[place], found[place]) for place in found):
                return found
    return {}


def _statistic_of(block: np.ndarray, column: np.ndarray, least_share: float) -> str | None:
    given = np.flatnonzero(np.isfinite(column))
    if len(given) < 2:
        return None
    rounding = _rounding_of(column[given])

    def fits(statistic: str, rows: np.ndarray) -> bool:
        with warnings.catch_warnings(action="ignore"):  # about rows without ratings
            expected = STATISTICS[statistic](block[rows], axis=1)
        # Whole numbers may be a rounded mean. As anything else they must be exact, or raters would fit by chance.
        tolerance = rounding if rounding < 0.5 or statistic == "mean" else 1e-9
        return bool(np.mean(np.abs(expected - column[rows]) <= tolerance) >= least_share)

    if (block[given] == column[given, None]).all(axis=0).any():  # It may just be a rater who agrees with another.
        return None
    return next(
        (statistic for statistic in STATISTICS if fits(statistic, given[:GLANCE]) and fits(statistic, given)), None
    )


def _rounding_of(values: np.ndarray) -> float:
    """How far values that were written with so many decimals can be from what they stand for."""
    exact = (decimals for decimals in range(MOST_DECIMALS) if np.allclose(values, values.round(decimals), 0, 1e-9))
    return 0.5 * 10.0 ** -next(exact, MOST_DECIMALS) + 1e-9


def _is_no_chance(block: np.ndarray, column: np.ndarray, name: str, statistic: str) -> bool:
    if SUMMARY_WORDS & set(column_key(name).split("_")):
        return True
    given = np.isfinite(column)
    block, column = block[given], column[given]
    if statistic == "total":
        return bool(column.max() > np.nanmax(block) or (column > np.fmax.reduce(block, axis=1)).sum() > 1)
    if statistic == "count":
        return False
    is_finer = _rounding_of(column) < _rounding_of(block[np.isfinite(block)])
    disputed = np.fmax.reduce(block, axis=1) - np.fmin.reduce(block, axis=1) > 2 * _rounding_of(column) - 1e-6
    has_fractions = _rounding_of(column) < 0.5
    is_telling = disputed.sum() >= TELLING_TARGETS and len(np.unique(column)) >= TELLING_CATEGORIES
    return bool(is_finer or is_telling or (has_fractions and disputed.sum() > 2))
