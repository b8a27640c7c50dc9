"""What may or may not be a rater or a target. It is refused by name, since either guess could give a wrong figure."""

import numpy as np

from processing.formats.tables import BadTable

from .cells import NO_NAME, Scale, plain
from .ids import LEAST_SPAN, is_off_scale, may_be_ids, usual_range
from .summaries import is_named_as_summary, may_be_summary, summary_columns

ABOUT_A_COLUMN = "If it is no rater, remove it. Otherwise name the raters' columns."
ABOUT_A_ROW = "If it is no target, remove it."
MOST_NUMERIC_IF_LONG = 3  # columns: a rater's number, her rating, and one more
LEAST_REPEATS_IF_LONG = 15  # rows that repeat a target; with fewer, the pairs may be distinct by chance


def check_raters(ratings: np.ndarray, headings: list[str], scale: Scale | None) -> None:
    """`ratings` has a column for each of the `headings`."""

    def refuse(place: int, why: str) -> None:
        raise BadTable(f"The column “{headings[place]}” {why}. {ABOUT_A_COLUMN}")

    for place in summary_columns(ratings, headings).unexplained:
        refuse(place, "stands beyond a summary of the raters")
    usual = scale or usual_range(ratings)
    for place, heading in enumerate(headings):
        if NO_NAME.fullmatch(plain(heading)):
            raise BadTable(f"A column with numbers has no heading that names a rater. {ABOUT_A_COLUMN}")
        if is_off_scale(ratings[:, place], usual):
            refuse(place, "is mostly off the raters' scale")
        if is_named_as_summary(heading):
            refuse(place, "is headed like a summary, but is none of the other columns")
    if may_be_ids(ratings[:, 0], ratings[:, 1:]):
        refuse(0, "only rises, as ids do")
    if may_be_summary(ratings[:, :-1], ratings[:, -1]):
        refuse(-1, "follows the other columns so closely that it may be their rounded mean or median")
    if (odd := _odd_one_with_fractions(ratings)) is not None:
        refuse(odd, "holds fractions, where the others hold whole ratings")


def check_targets(ratings: np.ndarray, targets: list[str], row_numbers: list[int], scale: Scale | None) -> None:
    """`ratings` has a row for each of the `targets`."""

    def refuse(place: int, why: str, otherwise: str = "") -> None:
        raise BadTable(f"Row {row_numbers[place]} ({targets[place]}) {why}. {ABOUT_A_ROW}{otherwise}")

    for place, target in enumerate(targets):
        if is_named_as_summary(target):
            refuse(place, "is named like a summary, but is none of the other rows", " Otherwise rename it.")
    if (odd := _odd_one_with_fractions(ratings.T)) is not None:
        refuse(odd, "holds fractions, where the others hold whole ratings")
    if not scale and np.isfinite(ratings).any():
        lowest, usual = np.nanquantile(ratings, [0, 0.75])
        ceiling = usual + 2 * max(LEAST_SPAN, usual - lowest)
        for place in np.flatnonzero(np.fmin.reduce(ratings, axis=1) > ceiling).tolist():
            refuse(place, "is far above the other rows", " Otherwise give the scale.")


def check_is_not_long(texts: np.ndarray, headings: list[str], raters: list[int]) -> None:
    """Refuses what looks like a row for each rating: one column repeats targets, and another never repeats with it."""
    if len(raters) > MOST_NUMERIC_IF_LONG:
        return
    rows = len(texts)
    distinct = [len(set(column)) for column in texts.T]
    for target in (place for place in range(len(headings)) if place not in raters and 3 < distinct[place] <= rows / 2):
        for rater in (place for place in range(len(headings)) if place != target and 1 < distinct[place] <= rows / 3):
            is_telling = rows - distinct[target] >= LEAST_REPEATS_IF_LONG or distinct[target] * distinct[rater] == rows
            if is_telling and len(set(zip(texts[:, target], texts[:, rater], strict=True))) == rows:
                raise BadTable(
                    f"Each row seems to be one rating, by “{headings[rater]}” of “{headings[target]}”. If so, head the"
                    " columns target, rater and score. Otherwise name the raters' columns."
                )


def _odd_one_with_fractions(table: np.ndarray) -> int | None:
    """The first column that is full of fractions, if most have none. Halves are ratings that raters really give."""
    fractions = np.nan_to_num(table) % 0.5 != 0
    is_full = (fractions.sum(axis=0) > 1) & (fractions.sum(axis=0) >= np.isfinite(table).sum(axis=0) / 3)
    is_odd = is_full.any() and fractions.any(axis=0).mean() <= 1 / 3
    return int(is_full.argmax()) if is_odd else None
