"""What a report is made of, whichever file it becomes. Every cell is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Self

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
    return NO_FIGURE if value is None else Number(value, spec)


def count(value: int | None) -> str:
    return number(value, "d")


def percent(value: float | None) -> str:
    return number(value, ".1%")


def linked(value: int, query: str) -> Link:
    link = Link(value, "d")
    link.query = query
    return link


def interval(limits: Sequence[float | None] | None) -> str:
    return f"[{'−∞' if limits[0] is None else number(limits[0])}, {number(limits[1])}]" if limits else NO_FIGURE


def notes(*texts: str) -> str:
    return " ".join(dict.fromkeys(filter(None, texts)))


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    words: int = 1  # how many leading columns hold words and not figures
    is_detail: bool = False  # folded away on the page

    def __str__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([self.title, *text, self.note]).rstrip()


@dataclass(frozen=True)
class Chart:
    title: str
    svg: str
    note: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Table | Chart] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return anchor_of(self.title)


def anchor_of(title: str) -> str:
    """A section's id on the page. A title that names a profile, in whatever script, gets a digest of that name."""
    kind, _, name = title.partition(": ")
    words = kind.lower().replace(" ", "-")
    return f"{words}-{sha256(name.encode()).hexdigest()[:8]}" if name else words


Figures = dict[str, Any]
