"""What was read from a table of ratings."""

from dataclasses import dataclass

import numpy as np

from processing.formats.tables import BadTable

MOST_CELLS = 5_000_000
MOST_RATERS = 2000


@dataclass(frozen=True)
class Ratings:
    """The ratings in a table, whether it was long or wide, and what else it held."""

    values: np.ndarray  # a row a target and a column a rater, with NaN for no rating
    raters: list[str]  # as the table names them
    left_out: dict[str, str]  # the names of columns and rows that hold something else, each with what that is


def check_size(targets: int, raters: int) -> None:
    """Raises BadTable if there are too many raters, or too many cells."""
    if targets * raters > MOST_CELLS or raters > MOST_RATERS:
        raise BadTable(f"The limits are {MOST_RATERS:,} raters, and {MOST_CELLS:,} for targets times raters.")
