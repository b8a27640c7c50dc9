"""Finding the header of a table of ratings, by its words or, in any language, by what stands under it."""

from processing.formats.tables import NoHeader, Table, by_column_keys, column_key, read_table

from .cells import is_number, is_word, number_in

ROLES = {
    "target": ("target", "clip", "video", "subject", "case", "item", "unit", "record", "id", "patient"),
    "rater": ("rater", "judge", "nurse", "coder", "observer", "annotator", "reviewer"),
    "score": ("score", "rating", "value", "answer"),
}
NAME_ENDINGS = ("", "s", "_id", "_name", "_no", "_number")
EXPECTED = "the columns target, rater and score; or a column of targets, followed by a column for each rater"


def column_for(role: str, columns: list[str]) -> int | None:
    """The place of the column that is named for this role, among these column keys. None if there is none."""
    spellings = (name + ending for name in ROLES[role] for ending in NAME_ENDINGS)
    return next((columns.index(spelling) for spelling in spellings if spelling in columns), None)


def names_targets(heading: str) -> bool:
    """Whether the heading is a word for targets, such as "Clip" or "Patient ID"."""
    return column_for("target", [column_key(heading)]) == 0


def is_long(columns: list[str]) -> bool:
    """Whether these column keys name a target, a rater and a score, so that each row is one rating."""
    return all(column_for(role, columns) is not None for role in ROLES)


def read_ratings_table(data: bytes) -> Table:
    """Reads the table under a long table's header, or failing that a wide one's. Raises BadTable."""
    try:
        return read_table(data, find_header=by_column_keys(is_long), expected=EXPECTED)
    except NoHeader:
        return read_table(data, find_header=_wide_header, expected=EXPECTED)


def _wide_header(rows: list[list[str]]) -> int | None:
    """The place of the last row of names before the first row of numbers, or None. Raters may also be numbered."""
    header = None
    for place, row in enumerate(rows):
        filled = list(filter(None, row))
        if len(filled) < 2:
            continue
        numbers = [number_in(cell) for cell in filled[1:] if is_number(cell)]
        is_under_header = header is not None and _width(rows[header]) >= _width(row)
        if numbers and is_under_header:
            break
        counts_up = len(numbers) > 1 and numbers == list(range(int(numbers[0]), int(numbers[0]) + len(numbers)))
        has_numbered_raters = len(numbers) > 1 and (names_targets(filled[0]) or (counts_up and numbers[0] <= 1))
        if has_numbered_raters or (not numbers and sum(map(is_word, row[1:])) > 1):
            header = place
        elif len(numbers) > 1 and not row[0] and header is None:  # as pandas writes a table with numbered columns
            header = place if not is_word(filled[0]) else None
        elif len(numbers) > 2:
            break
    # With a column that names raters, it is a long table that lacks one of its headings.
    is_wide = header is not None and column_for("rater", list(map(column_key, rows[header]))) is None
    return header if is_wide else None


def _width(row: list[str]) -> int:
    return max(index for index, cell in enumerate(row) if cell) + 1
