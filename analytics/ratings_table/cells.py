"""What a cell of a table of ratings may hold, and the ratings that the cells add up to."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from processing.formats.tables import BadTable, column_key

MISSING = ("", "na", "n_a", "nan", "null", "cannot_judge")
NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?0?\d)?")
NO_NAME = re.compile(r"|nan|n/a|#[a-z/0]+[!?]?", re.IGNORECASE)  # blank, or what a spreadsheet writes for an error
THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")

Scale = tuple[int, int]  # the lowest and highest rating


def parse_scale(text: str) -> Scale:
    """The scale that a text such as "1-5" gives. Raises BadTable unless it is two whole numbers, the lower first."""
    found = re.fullmatch(r"\s*(-?\d{1,4})\s*[-–]\s*(-?\d{1,4})\s*", text)
    if not found or int(found[1]) >= int(found[2]):
        raise BadTable("A scale is its lowest and highest rating, such as 1-5.")
    return int(found[1]), int(found[2])


def plain(text: str) -> str:
    """The text with full-width digits, the minus sign and the like in their usual form."""
    return unicodedata.normalize("NFKC", text).replace("−", "-")


@lru_cache(maxsize=4096)
def number_in(text: str) -> float:
    """The number that a cell holds, which may have a decimal comma. NaN for anything else."""
    text = plain(text)
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.nan


def is_number(text: str) -> bool:
    """Whether the cell holds a number."""
    return not math.isnan(number_in(text))


@lru_cache(maxsize=4096)
def is_word(text: str) -> bool:
    """Whether the cell holds neither a number nor a way of saying that there is none."""
    return not is_number(text) and column_key(text) not in MISSING


def name_in(text: str, *, row: int, of: str) -> str:
    """A target's or rater's name, in the form in which two are compared. Raises BadTable for a blank."""
    name = plain(text)
    if NO_NAME.fullmatch(name):
        raise BadTable(f"Row {row} does not say which {of} it is about.")
    return name.casefold()


def check_rating(text: str, *, row: int, scale: Scale | None) -> None:
    """Raises BadTable for what is neither missing nor clearly a number on the scale."""
    if is_word(text):
        raise BadTable(f"Row {row}: “{text}” is not a number.")
    if THOUSANDS.fullmatch(plain(text)) and not scale:
        raise BadTable(f"Row {row}: “{text}” may be a decimal or a thousand. Give the scale, or use a decimal point.")
    if scale and is_number(text) and not scale[0] <= number_in(text) <= scale[1]:
        raise BadTable(f"Row {row}: {text} is outside the scale of {scale[0]} to {scale[1]}.")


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
