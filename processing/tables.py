"""Reading a CSV or XLSX table as people really save it. No Django, so that commands can use it too."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice

import charset_normalizer

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_ROWS = 500_000
HEADER_WITHIN = 30  # rows
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp949"]  # what Excel writes in Western Europe, the Americas and Korea
DELIMITERS = ",;\t|"

Numbered = Iterable[tuple[int, list[str]]]


class BadTable(Exception):
    """The message names the cause and, where there is one, the row."""


@dataclass(frozen=True)
class Table:
    headings: list[str]  # as they were written; one may be blank
    rows: list[tuple[int, list[str]]]  # each with its number in the file, and one cell a heading

    @property
    def columns(self) -> list[str]:
        return [column_key(heading) for heading in self.headings]


def column_key(text: str) -> str:
    """ "Camera Angle", "camera-angle" and "camera_angle" are one column."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", text).casefold()).strip("_")


def read_table(data: bytes, *, is_header: Callable[[list[str]], bool], expected: str) -> Table:
    """The header is the first row whose column keys satisfy `is_header`; `expected` describes such a row."""
    if len(data) > MAX_BYTES:
        raise BadTable(f"The file is larger than {MAX_BYTES // 2**20} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadTable("This is an old or password-protected Excel file. Save it as plain .xlsx or CSV.")
    best: tuple[int, list[str], Numbered] | None = None
    for reading in _sheets(data) if data.startswith(b"PK\x03\x04") else _splittings(data):
        rows = ((number, [_tidy(cell) for cell in cells]) for number, cells in reading)
        for _, cells in islice(rows, HEADER_WITHIN):
            if is_header([column_key(cell) for cell in cells]):
                if best is None or (not data.startswith(b"PK") and len(cells) > best[0]):
                    best = len(cells), cells, rows
                break
    if best is None:
        raise BadTable(f"No header row was found. It needs {expected}.")
    return _table(best[1], best[2])


def _table(headings: list[str], numbered: Numbered) -> Table:
    keys = [column_key(heading) for heading in headings]
    if repeated := next(
        (heading for heading, key in zip(headings, keys, strict=True) if key and keys.count(key) > 1), ""
    ):
        raise BadTable(f"The column “{repeated}” appears more than once.")
    rows = []
    for number, cells in numbered:
        if number > MAX_ROWS:
            raise BadTable(f"The table has more than {MAX_ROWS:,} rows.")
        if any(cells[len(headings) :]):
            raise BadTable(f"Row {number} has more cells than the header. A value may need quotes around it.")
        if any(cells) and cells != headings:
            rows.append((number, cells + [""] * (len(headings) - len(cells))))
    used = [index for index, key in enumerate(keys) if key or any(cells[index] for _, cells in rows)]
    return Table(
        [headings[index] for index in used], [(number, [cells[index] for index in used]) for number, cells in rows]
    )


def _tidy(cell: str) -> str:
    return (
        unicodedata.normalize("NFC", cell.replace("\r\n", "\n").replace("\xa0", " "))
        .strip()
        .strip("\ufeff\u200b\x00\x1a")
    )


def _splittings(data: bytes) -> Iterator[Numbered]:
    decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    if decoded is None:
        raise BadTable("The file is neither XLSX nor text in a known encoding. Save it as “CSV UTF-8” or .xlsx.")
    for delimiter in DELIMITERS:
        yield _split(str(decoded), delimiter)


def _split(text: str, delimiter: str) -> Numbered:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from enumerate(reader, 1)
    except csv.Error as error:
        raise BadTable(f"Line {reader.line_num} cannot be read as CSV: {error}.") from error


def _sheets(data: bytes) -> Iterator[Numbered]:
    import openpyxl  # It takes a tenth of a second, which CSV files need not pay.

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise BadTable(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs declare them wrongly.
            rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
            yield list(enumerate(([_as_text(value) for value in row] for row in rows), 1))
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise BadTable("The file is damaged or is not an XLSX workbook.") from error


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time.min:
        value = value.date()
    return "" if value is None else str(value)
