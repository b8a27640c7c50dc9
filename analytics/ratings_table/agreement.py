"""From a table's bytes to its reliability."""

from typing import Any

import numpy as np

from processing.formats.tables import BadTable

from ..stats.agreement import reliability
from .cells import Scale
from .headers import is_long, read_ratings_table
from .long import long_ratings
from .wide import wide_ratings


def agreement_of(
    data: bytes, *, scale: Scale | None = None, question: str | None = None, raters: str | None = None
) -> dict[str, Any]:
    """The figures of `reliability`, with who was taken as a rater and what was left out. Raises BadTable.

    `raters` names a wide table's columns of ratings, with commas between.
    """
    table = read_ratings_table(data)
    if not is_long(table.columns):
        named = [name.strip() for name in (raters or "").split(",") if name.strip()]
        ratings = wide_ratings(table, scale=scale, raters=named)
    elif raters:
        raise BadTable("This table has a row for each rating, so there are no raters' columns to name.")
    else:
        ratings = long_ratings(table, scale=scale, question=question)
    if np.isnan(ratings.values).all():
        raise BadTable("The table holds no rating.")
    figures = reliability(ratings.values, range(scale[0], scale[1] + 1) if scale else ())
    return figures | {"rater_names": ratings.raters, "left_out": ratings.left_out}
