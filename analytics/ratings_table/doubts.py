"""What may or may not be a rater or a target. It is refused by name, since either guess could give a wrong figure."""

import numpy as np

from processing.formats.tables import BadTable

from .cells import NO_NAME, Scale, plain
from .ids import LEAST_SPAN, is_off_scale, may_be_ids, usual_range
from .summaries import is_named_as_summary, may_be_summary, summary_columns

ABOUT_A_COLUMN = "If it is no rater, remove it. Otherwise name the raters' columns."
ABOUT_A_ROW = "If it is no target, remove it."
MOST_NUMERIC_IF_LONG = 3  # columns: a rater's number, the rating, and one more
LEAST_REPEATS_IF_LONG = 15  # rows that repeat a target; with fewer, the pairs may be distinct by chance


def check_raters(ratings: np.ndarray, headings: list[str], scale: Scale | None) -> None:
    """Raises BadTable for the first column that may be no rater. `ratings` has one for each of the `headings`."""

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
    odd = _odd_one_with_fractions(ratings)
    if odd is not None:
        refuse(odd, "holds fractions, where the others hold whole ratings")


def check_targets(ratings: np.ndarray, targets: list[str], row_numbers: list[int], scale: Scale | None) -> None:
    """Raises BadTable for the first row that may be no target. `ratings` has one for each of the `targets`."""

    def refuse(place: int, why: str, otherwise: str = "") -> None:
        raise BadTable(f"Row {row_numbers[place]} ({targets[place]}) {why}. {ABOUT_A_ROW}{otherwise}")

    for place, target in enumerate(targets):
        if is_named_as_summary(target):
            refuse(place, "is named like a summary, but is none of the other rows", " Otherwise rename it.")
    odd = _odd_one_with_fractions(ratings.T)
    if odd is not None:
        refuse(odd, "holds fractions, where the others hold whole ratings")
    if not scale and np.isfinite(ratings).any():
        lowest, usual = np.nanquantile(ratings, [0, 0.75])
        ceiling = usual + 2 * max(LEAST_SPAN, usual - lowest)
        for place in np.flatnonzero(np.fmin.reduce(ratings, axis=1) > ceiling).tolist():
            refuse(place, "is far above the other rows", " Otherwise give the scale.")


def check_is_not_long(texts: np.ndarray, headings: list[str], raters: list[int]) -> None:
    """Raises BadTable if each row seems to be one rating: a column repeats targets, but never with the same rater."""
    if len(raters) > MOST_NUMERIC_IF_LONG:
        return
    rows = len(texts)
    distinct = [len(set(column)) for column in texts.T]
    may_be_targets = [place for place in range(len(headings)) if 3 < distinct[place] <= rows / 2]
    may_be_raters = [place for place in range(len(headings)) if 1 < distinct[place] <= rows / 3]
    for target in may_be_targets:
        for rater in may_be_raters:
            if target in raters or rater == target:
                continue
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
