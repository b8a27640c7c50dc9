"""A table with a row a rating."""

from typing import NamedTuple

import numpy as np

from processing.formats.tables import BadTable, Table, column_key

from .cells import Ratings, Scale, check_rating, check_size, name_in, number_in
from .headers import ROLES, column_for
from .summaries import summary_columns

REPEATED = ("1", "1_0", "1_00", "true", "yes")  # in the `is_repeat` column of a report's bundle


class _Rating(NamedTuple):
    row: int
    text: str


def long_ratings(table: Table, *, scale: Scale | None, question: str | None) -> Ratings:
    """The ratings of a long table; of one `question`, where a column of that name holds several.

    A clip's second showing is left out. Raises BadTable for a duplicate, a blank name or a bad rating.
    """
    rows = _of_question(table, question)
    left_out = {}
    if "is_repeat" in table.columns:
        at = table.columns.index("is_repeat")
        firsts = [(row, cells) for row, cells in rows if column_key(cells[at]) not in REPEATED]
        if len(firsts) < len(rows):
            left_out["rows with is_repeat"] = "second showings"
        rows = firsts

    target_at, rater_at, score_at = (column_for(role, table.columns) or 0 for role in ROLES)
    targets: dict[str, tuple[int, str]] = {}  # by the name in which they are compared: the place, and the name as given
    raters: dict[str, tuple[int, str]] = {}
    given: dict[tuple[int, int], _Rating] = {}
    for row, cells in rows:
        target, rater = cells[target_at], cells[rater_at]
        target_place, _ = targets.setdefault(name_in(target, row=row, of="target"), (len(targets), target))
        rater_place, _ = raters.setdefault(name_in(rater, row=row, of="rater"), (len(raters), rater))
        cell = (target_place, rater_place)
        if cell in given:
            raise BadTable(f"Row {row} is a duplicate: row {given[cell].row} already has {rater}'s rating of {target}.")
        given[cell] = _Rating(row, cells[score_at])
    check_size(len(targets), len(raters))
    values = np.full((len(targets), len(raters)), np.nan)
    for cell, rating in given.items():
        values[cell] = number_in(rating.text)

    # A wide table that was melted brings its "Mean" along as a rater.
    names = [name for _, name in raters.values()]
    summaries = summary_columns(values, names).found
    for (_, column), rating in given.items():
        if column not in summaries:
            check_rating(rating.text, row=rating.row, scale=scale)
    left_out |= {names[column]: f"the raters' {statistic}" for column, statistic in summaries.items()}
    kept = [column for column in range(len(names)) if column not in summaries]
    return Ratings(values[:, kept], [names[column] for column in kept], left_out)


def _of_question(table: Table, question: str | None) -> list[tuple[int, list[str]]]:
    """The numbered rows about this question. Raises BadTable if it is unknown, or none is named among several."""
    if "question" not in table.columns:
        return table.rows
    at = table.columns.index("question")
    asked = dict.fromkeys(cells[at] for _, cells in table.rows)
    if question not in asked and (question or len(asked) > 1):
        raise BadTable(f"Say which question to use: {', '.join(list(asked)[:30])}.")
    return [(row, cells) for row, cells in table.rows if question in (None, cells[at])]
