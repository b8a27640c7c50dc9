"""Recognising a table's "Mean", "Total" and the like by their values, whatever they are called.

It speaks of columns. For rows, pass the table transposed.
"""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from processing.formats.tables import column_key

MOST_AT_AN_END = 7  # summaries
GLANCE = 12  # values that are compared before all are
MOST_DECIMALS = 6
LEAST_FILLED = 0.8  # of the rows with several ratings, in which a summary must have a value
# A rater can agree with the others' median or rounded mean by chance, but hardly on this many disputed targets.
TELLING_TARGETS = 12
TELLING_CATEGORIES = 4
# Only for what its values leave in doubt. "Min", "Max" and "SD" may be people.
SUMMARY_WORDS = {
    "mean",
    "average",
    "avg",
    "median",
    "total",
    "subtotal",
    "sum",
    "mittelwert",
    "durchschnitt",
    "summe",
    "gesamt",
    "평균",
    "합계",
    "총점",
}
STATISTICS: dict[str, Callable[..., Any]] = {
    "mean": np.nanmean,
    "total": np.nansum,
    "SD": partial(np.nanstd, ddof=1),
    "population SD": np.nanstd,
    "variance": partial(np.nanvar, ddof=1),
    "median": np.nanmedian,
    "lowest": np.nanmin,
    "highest": np.nanmax,
    "range": lambda values, axis: np.nanmax(values, axis) - np.nanmin(values, axis),
    "count": lambda values, axis: np.isfinite(values).sum(axis),
}


class Summaries(NamedTuple):
    """The columns at a table's ends that hold no rater."""

    found: dict[int, str]  # by the column's place, the statistic that it holds
    unexplained: list[int]  # places beyond a summary, and so hardly raters, that hold no known statistic


class _Fit(NamedTuple):
    statistic: str
    is_certain: bool  # No rater would fit so by chance.


def is_named_as_summary(name: str) -> bool:
    """Whether the name is at most two words, of which one is "mean", "total" or the like."""
    words = column_key(name).split("_")
    return len(words) <= 2 and bool(SUMMARY_WORDS & set(words))


def summary_columns(table: np.ndarray, names: list[str], *, least_share: float = 1) -> Summaries:
    """The columns at either end that summarise those between. `least_share` of a column's values must fit.

    As few columns are set aside as let the most summaries fit for certain. One that may fit by chance therefore goes
    only if it lies beyond a certain one, or if a certain one does not fit with it among the raters.
    """
    count = table.shape[1]
    best = Summaries({}, [])
    most_certain = 0
    if not _could_hold_summaries(table, names):
        return best
    for before, after in sorted(product(range(MOST_AT_AN_END + 1), repeat=2), key=sum):
        if count - before - after < 2:
            continue
        block = table[:, before : count - after]
        found: dict[int, str] = {}
        unexplained = []
        certain = 0
        for outwards in (range(before - 1, -1, -1), range(count - after, count)):
            is_beyond_a_summary = False
            for place in outwards:
                fit = _fit(block, table[:, place], names[place], least_share)
                if fit is None and not is_beyond_a_summary:
                    certain = -count  # A rater is outside this block.
                    break
                if fit is None:
                    unexplained.append(place)
                else:
                    found[place] = fit.statistic
                    certain += fit.is_certain
                    is_beyond_a_summary |= fit.is_certain
        if certain > most_certain and len(unexplained) < block.shape[1]:
            best = Summaries(found, unexplained)
            most_certain = certain
    return best


def _could_hold_summaries(table: np.ndarray, names: list[str]) -> bool:
    """A quick look at the ends for what a certain summary needs: its name, fractions, or the highest number."""
    if table.shape[1] < 3 or not table.size:
        return False
    places = range(table.shape[1])
    ends = sorted({*places[:MOST_AT_AN_END], *places[-MOST_AT_AN_END:]})
    highest = np.nan_to_num(np.fmax.reduce(table, axis=0), nan=-np.inf)
    # The raters are at least two columns, and include all that are at neither end.
    raters_reach = max([np.sort(highest)[1], *np.delete(highest, ends)])
    has_fractions = np.nan_to_num(table[:, ends] % 1).any()
    return bool(
        has_fractions or highest[ends].max() > raters_reach or any(is_named_as_summary(names[end]) for end in ends)
    )


def may_be_summary(block: np.ndarray, column: np.ndarray) -> bool:
    """Whether whole numbers follow the others' rounded mean or median more closely than a rater is likely to."""
    fit = _fit(block, column, "", 1)
    disputed = np.fmax.reduce(block, axis=1) > np.fmin.reduce(block, axis=1)
    is_telling = disputed.sum() >= TELLING_TARGETS and len(np.unique(column[np.isfinite(column)])) >= TELLING_CATEGORIES
    return fit is not None and block.shape[1] > 2 and bool(is_telling)


def _fit(block: np.ndarray, column: np.ndarray, name: str, least_share: float) -> _Fit | None:
    """The first statistic of the `block`'s rows that `column` holds, or None if it holds none."""
    given = np.flatnonzero(np.isfinite(column))
    if len(given) < 2:
        return None
    # Where a row of summaries meets a column of them, one cell may have more decimals than the rest.
    roundings = _rounding_of(column[given]), _rounding_of(column[given[1:-1]])
    rounding = max(roundings) if max(roundings) < 0.5 else min(roundings)

    def fits(statistic: str, rows: np.ndarray) -> bool:
        with warnings.catch_warnings(action="ignore"):  # about rows without ratings
            expected = STATISTICS[statistic](block[rows], axis=1)
        # Whole numbers may be a rounded mean. As anything else they must be exact, or raters would fit by chance.
        tolerance = rounding if rounding < 0.5 or statistic == "mean" else 1e-9
        return bool(np.mean(np.abs(expected - column[rows]) <= tolerance) >= least_share)

    statistic = next((each for each in STATISTICS if fits(each, given[:GLANCE]) and fits(each, given)), None)
    if statistic is None:
        return None
    has_several = np.isfinite(block).sum(axis=1) > 1
    if np.isfinite(column[has_several]).sum() < LEAST_FILLED * least_share * has_several.sum():
        return None
    return _Fit(statistic, is_named_as_summary(name) or _is_certain(block[given], column[given], statistic))


def _is_certain(block: np.ndarray, column: np.ndarray, statistic: str) -> bool:
    """Whether no rater would fit so: a total outgrows every rating; a mean or SD has fractions where raters differ."""
    if statistic == "total":
        return bool(column.max() > np.nanmax(block)) and max(block.shape) > 4
    rounding = _rounding_of(column)
    if rounding > 0.5 or (block == column[:, None]).all(axis=0).any():
        return False
    disputed = np.fmax.reduce(block, axis=1) - np.fmin.reduce(block, axis=1) > 2 * rounding
    return rounding < _rounding_of(block[np.isfinite(block)]) or (statistic == "mean" and disputed.sum() > 3)


def _rounding_of(values: np.ndarray) -> float:
    """How far values that were written with so many decimals can be from what they stand for."""
    exact = (decimals for decimals in range(MOST_DECIMALS) if np.allclose(values, values.round(decimals), 0, 1e-9))
    fewest_decimals = next(exact, MOST_DECIMALS)
    return 0.5 * 10.0**-fewest_decimals + 1e-9
