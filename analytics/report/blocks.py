"""What a report is made of, whichever file it becomes. Every cell is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Self

from processing.formats.rounding import rounded, without_noise

NO_FIGURE = "–"


class Number(str):
    """Rounded for reading. A spreadsheet gets the value itself."""

    value: float

    def __new__(cls, value: float, spec: str) -> Self:
        text = super().__new__(cls, rounded(value, spec))
        text.value = value if spec == "d" else without_noise(value)
        return text


class Link(Number):
    """A count whose clips can be watched."""

    query: str


def number(value: float | None, spec: str = "z.2f") -> str:
    """A cell with the value in this format, or a dash for None."""
    return NO_FIGURE if value is None else Number(value, spec)


def count(value: int | None) -> str:
    """A cell with a whole number."""
    return number(value, "d")


def percent(value: float | None) -> str:
    """A cell with a share as a percentage."""
    return number(value, ".1%")


def linked(value: int, query: str) -> Link:
    """A cell with a count, which on the page links to the clips that this query string selects."""
    link = Link(value, "d")
    link.query = query
    return link


def interval(limits: Sequence[float | None] | None) -> str:
    """A cell with two limits in brackets, or a dash for none. A lower limit of None is unbounded."""
    if not limits:
        return NO_FIGURE
    low, high = limits
    return f"[{'−∞' if low is None else number(low)}, {number(high)}]"


def only_if(condition: object, text: str) -> str:
    """The text, or nothing. `notes` leaves out what is empty."""
    return text if condition else ""


def under_heading(heading: str, rows: list[list[str]]) -> list[list[str]]:
    """The rows with a first column, in which only the first of them has the heading."""
    return [[only_if(place == 0, heading), *row] for place, row in enumerate(rows)]


def notes(*texts: str) -> str:
    """The sentences as one note, without those that are empty or repeated."""
    return " ".join(dict.fromkeys(filter(None, texts)))


@dataclass(frozen=True)
class Table:
    """A table with a note under it. One without rows is left out of the document."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    text_columns: int = 1  # how many leading columns hold words and not figures
    is_detail: bool = False  # folded away on the page

    def __str__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ("  ".join(map(str.ljust, line, widths, strict=True)).rstrip() for line in lines)
        return "\n".join([self.title, *text, self.note]).rstrip()


@dataclass(frozen=True)
class Chart:
    """A picture with a note under it."""

    title: str
    svg: str
    note: str = ""


@dataclass(frozen=True)
class Section:
    """A titled part of the report, which is also a sheet of the workbook. Its paragraphs follow its blocks."""

    title: str
    blocks: list[Table | Chart] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        """Its id on the page."""
        return anchor_of(self.title)


def anchor_of(title: str) -> str:
    """A section's id on the page. A title that names a profile, in whatever script, gets a digest of that name."""
    kind, _, name = title.partition(": ")
    words = kind.lower().replace(" ", "-")
    return f"{words}-{sha256(name.encode()).hexdigest()[:8]}" if name else words
