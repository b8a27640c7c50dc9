"""Ratings from another tool, as a long or a wide table. No Django, so that `aura agreement` needs no site."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import numpy as np

from processing.tables import BadTable, Table, column_key, read_table

from .stats.agreement import reliability

ROLES = {
    "target": ("target", "clip", "video", "subject", "case", "item", "unit", "record", "id"),
    "rater": ("rater", "judge", "nurse", "coder", "observer", "annotator", "reviewer"),
    "score": ("score", "rating", "value", "answer"),
}
MISSING = ("", "na", "n_a", "nan", "null", "cannot_judge")
NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)")
NO_NAME = re.compile(r"|nan|n/a|#[a-z/0]+[!?]?", re.IGNORECASE)  # blank, or what a spreadsheet writes for an error
THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
MOST_CELLS, MOST_RATERS = 5_000_000, 2000
EXPECTED = "the columns target, rater and score; or target, followed by a column for each rater"

Rating = tuple[int, str, str, str]  # its row, target, rater and score


def parse_scale(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(-?\d{1,4})\s*[-–]\s*(-?\d{1,4})\s*", text)
    if not found or int(found[1]) >= int(found[2]):
        raise BadTable("A scale is its lowest and highest rating, such as 1-5.")
    return int(found[1]), int(found[2])


def agreement_of(data: bytes, *, scale: tuple[int, int] | None = None, question: str | None = None) -> dict[str, Any]:
    targets: dict[str, int] = {}
    raters: dict[str, int] = {}
    cells: dict[tuple[int, int], tuple[int, float]] = {}
    for row, target, rater, score in _ratings(_read(data), question):
        target, rater, score = (unicodedata.normalize("NFKC", text) for text in (target, rater, score))
        if NO_NAME.fullmatch(target) or NO_NAME.fullmatch(rater):
            raise BadTable(
                f"Row {row} does not say which {'target' if NO_NAME.fullmatch(target) else 'rater'} it is about."
            )
        cell = targets.setdefault(target.casefold(), len(targets)), raters.setdefault(rater.casefold(), len(raters))
        if cell in cells:
            raise BadTable(f"Row {row} is a duplicate: row {cells[cell][0]} already has {rater}'s rating of {target}.")
        cells[cell] = row, _score(row, score, scale)
    if len(targets) * len(raters) > MOST_CELLS or len(raters) > MOST_RATERS:
        raise BadTable(f"The limits are {MOST_RATERS:,} raters, and {MOST_CELLS:,} for targets times raters.")
    ratings = np.full((len(targets), len(raters)), np.nan)
    for cell, (_, value) in cells.items():
        ratings[cell] = value
    if np.isnan(ratings).all():
        raise BadTable("The table holds no rating.")
    return reliability(ratings, range(scale[0], scale[1] + 1) if scale else ())


def _column(columns: list[str], role: str) -> int | None:
    spellings = (spelling for name in ROLES[role] for spelling in (name, f"{name}s", f"{name}_id"))
    return next((columns.index(spelling) for spelling in spellings if spelling in columns), None)


def _is_long(columns: list[str]) -> bool:
    return all(_column(columns, role) is not None for role in ROLES)


def _is_wide(columns: list[str]) -> bool:
    named = list(filter(None, columns))
    is_about_targets = _column(named[:1], "target") == 0 and len(named) > 2
    return (is_about_targets or (len(named) > 1 and not columns[0])) and _column(columns, "rater") is None


def _read(data: bytes) -> Table:
    try:
        return read_table(data, is_header=_is_long, expected=EXPECTED)
    except BadTable as error:
        if EXPECTED not in str(error):
            raise
    table = read_table(data, is_header=_is_wide, expected=EXPECTED)
    if not _is_wide(table.columns):
        raise BadTable(f"No header row was found. It needs {EXPECTED}.")
    return table


def _ratings(table: Table, question: str | None) -> Iterator[Rating]:
    columns, rows = table.columns, table.rows
    if not _is_long(columns):
        yield from (
            (row, cells[0], *pair) for row, cells in rows for pair in zip(table.headings[1:], cells[1:], strict=True)
        )
        return
    if "question" in columns:
        at = columns.index("question")
        asked = dict.fromkeys(cells[at] for _, cells in rows)
        if question not in asked and (question or len(asked) > 1):
            raise BadTable(f"Say which question to use: {', '.join(list(asked)[:30])}.")
        rows = [(row, cells) for row, cells in rows if question in (None, cells[at])]
    target, rater, score = (_column(columns, role) or 0 for role in ROLES)
    yield from ((row, cells[target], cells[rater], cells[score]) for row, cells in rows)


def _score(row: int, text: str, scale: tuple[int, int] | None) -> float:
    if not NUMBER.fullmatch(text := text.replace("−", "-")):
        if column_key(text) in MISSING:
            return np.nan
        raise BadTable(f"Row {row}: “{text}” is not a number.")
    if THOUSANDS.fullmatch(text) and not scale:
        raise BadTable(f"Row {row}: “{text}” may be a decimal or a thousand. Give the scale, or use a decimal point.")
    value = float(text.replace(",", "."))
    if scale and not scale[0] <= value <= scale[1]:
        raise BadTable(f"Row {row}: {text} is outside the scale of {scale[0]} to {scale[1]}.")
    return value
