"""Reading a CSV or XLSX table as people really save it. No Django, so that commands can use it too."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, time
from itertools import chain, compress, islice
from typing import Any

import charset_normalizer
lazy import openpyxl  # It takes a tenth of a second, which CSV files need not pay.

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
# Empty rows, and blank cells beyond the rest, do not count towards these.
MAX_ROWS = 500_000
MAX_COLUMNS = 5_000
MAX_CELLS = 20_000_000
LIMITS = f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
SHEET_ROWS = 2**20  # all that a worksheet has
HEADER_WITHIN = 30  # rows that are not empty
ENCODINGS = ["utf_16", "cp1252", "cp949"]  # what else Excel writes in Western Europe, the Americas and Korea
DELIMITERS = ",;\t|"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"  # which an encrypted XLSX has too
ZIP_SIGNATURE = b"PK\x03\x04"
INVISIBLE = "\ufeff\u200b\x00\x1a"  # the byte order mark, a zero-width space, NUL, and DOS's end of file

Numbered = Iterable[tuple[int, list[str]]]  # rows of cells, each with its number in the file
HeaderFinder = Callable[[list[list[str]]], int | None]  # from a file's first rows to the header's place among them


class BadTable(Exception):
    """A table cannot be read or used. The message names the cause and, where there is one, the row."""


class NoHeader(BadTable):
    """No row looks like the header that was wanted."""


@dataclass(frozen=True)
class Table:
    """A header and the rows under it, as text."""

    headings: list[str]  # as they were written; one may be blank
    rows: list[tuple[int, list[str]]]  # each with its number in the file, and one cell a heading

    @property
    def columns(self) -> list[str]:
        """The `column_key` of each heading."""
        return [column_key(heading) for heading in self.headings]


def column_key(text: str) -> str:
    """A heading reduced to a key, so that "Camera Angle", "camera-angle" and "camera_angle" are one column."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", text).casefold()).strip("_")


def by_column_keys(is_header: Callable[[list[str]], bool]) -> HeaderFinder:
    """A HeaderFinder that takes the first row whose column keys satisfy `is_header`."""

    def find_header(rows: list[list[str]]) -> int | None:
        for place, row in enumerate(rows):
            if is_header([column_key(cell) for cell in row]):
                return place
        return None

    return find_header


def read_table(data: bytes, *, find_header: HeaderFinder, expected: str) -> Table:
    """The table under the header, from the first sheet that has one.

    Raises NoHeader, with `expected` as the description of a header, and BadTable for a file that is damaged, malformed
    or too large.
    """
    if len(data) > MAX_BYTES:
        raise BadTable(f"The file is larger than {MAX_BYTES // 2**20} MB.")
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise BadTable("This is an old or password-protected Excel file. Save it as plain .xlsx or CSV.")
    is_workbook = data.startswith(ZIP_SIGNATURE)
    readings = _sheets(data) if is_workbook else _splittings(data)
    found: list[tuple[list[str], Numbered]] = []
    for reading in readings:
        rows = ((number, cells) for number, cells in reading if any(cells))
        first_rows = list(islice(rows, HEADER_WITHIN))
        place = find_header([cells for _, cells in first_rows])
        if place is not None:
            _, header = first_rows[place]
            found.append((header, chain(first_rows[place + 1 :], rows)))
            if is_workbook:
                break
    if not found:
        raise NoHeader(f"No header row was found. It needs {expected}.")
    headings, body = max(found, key=lambda reading: len(reading[0]))  # The right delimiter gives the most columns.
    return _table(headings, body, may_overhang=is_workbook)


def _table(headings: list[str], numbered: Numbered, *, may_overhang: bool) -> Table:
    """Collects the rows, without repeats of the header and without columns that are wholly blank.

    In a workbook a row may overhang the header. In CSV that means a comma in a value without quotes, and is refused.
    """
    keys = list(map(column_key, headings))
    counts = Counter(filter(None, keys))
    for heading, key in zip(headings, keys, strict=True):
        if counts[key] > 1:
            raise BadTable(f"The column “{heading}” appears more than once.")
    used = {index for index, key in enumerate(keys) if key}  # the columns with a heading or a value
    rows = []
    cell_count = 0
    for number, cells in numbered:
        if not may_overhang and any(cells[len(headings) :]):
            raise BadTable(f"Row {number} has more cells than the header. A value may need quotes around it.")
        if cells != headings:
            rows.append((number, cells))
            used.update(compress(range(len(cells)), cells))
            cell_count += len(cells)
        if len(rows) > MAX_ROWS or len(used) > MAX_COLUMNS or max(cell_count, len(rows) * len(used)) > MAX_CELLS:
            raise BadTable(f"The table is too large at row {number}. The limits are {LIMITS}.")
    kept = sorted(used)

    def of_used_columns(cells: list[str]) -> list[str]:
        return [cells[index] if index < len(cells) else "" for index in kept]

    return Table(of_used_columns(headings), [(number, of_used_columns(cells)) for number, cells in rows])


def _tidy(cell: str) -> str:
    plain = cell.replace("\r\n", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", plain).strip().strip(INVISIBLE)


def _splittings(data: bytes) -> Iterator[Numbered]:
    """The text's rows as each of DELIMITERS would split them."""
    text = _text_of(data)
    for delimiter in DELIMITERS:
        yield _split(text, delimiter)


def _text_of(data: bytes) -> str:
    # Valid UTF-8 is never left to a guess, which takes a few accented names for Korean.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    if decoded is None:
        raise BadTable("The file is neither XLSX nor text in a known encoding. Save it as “CSV UTF-8” or .xlsx.")
    return str(decoded)


def _split(text: str, delimiter: str) -> Numbered:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from enumerate((list(map(_tidy, cells)) for cells in reader), 1)
    except csv.Error as error:
        raise BadTable(f"Line {reader.line_num} cannot be read as CSV: {error}.") from error


def _sheets(data: bytes) -> Iterator[Numbered]:

    with _damage_refused():
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise BadTable(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return map(_rows_of, book.worksheets)


def _rows_of(sheet: Any) -> Numbered:
    """The rows that hold something, each without the blank cells at its end."""
    with _damage_refused():
        sheet.reset_dimensions()  # Some programs declare them wrongly.
        for number, values in enumerate(islice(sheet.iter_rows(values_only=True), SHEET_ROWS), 1):
            texts = {index: _tidy(_as_text(value)) for index, value in enumerate(values) if value is not None}
            filled = [index for index, text in texts.items() if text]
            if filled:
                yield number, [texts.get(index, "") for index in range(filled[-1] + 1)]


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError, OSError) as error:
        raise BadTable("The file is damaged or is not an XLSX workbook.") from error


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time.min:
        value = value.date()
    return str(value)
