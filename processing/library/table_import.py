"""From a table with a row a video to the changes it asks for, each with its problem if it has one."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from ..formats.tables import BadTable, Table, by_column_keys, column_key, read_table
from ..models import Video
from ..vision.alarms.events import EVENTS, EVENTS_BY_LABEL_NAME
from .attributes import TABLE_1, title_of, usual_spelling
from .describing import frozen_videos, problem_with, tag_names

NAME_COLUMNS = ("video_id", "video", "name", "file", "filename", "file_name", "clip")
SYNONYMS = {
    "behavior": "behaviour",
    "staff": "medical_staff",
    **{f"consensus_{event.key}": event.label_name for event in EVENTS.values()},  # as in the published data set
}
# The ways to write a label, as `column_key` reduces them: "1_0" is a spreadsheet's "1.0".
LABELS = dict.fromkeys(("1", "1_0", "1_00", "yes", "true", "positive"), True)
LABELS |= dict.fromkeys(("0", "0_0", "0_00", "no", "false", "negative"), False)
MISSING = ("", "na", "n_a", "nan", "null")


@dataclass
class Row:
    """One row of the table: the video that it names and the change that it asks for, or its problem."""

    number: int
    name: str
    video: Video | None = None
    change: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None

    @property
    def summary(self) -> str:
        """The change in words, for the preview."""
        others = {key: value for key, value in self.change.items() if key != "attributes"}
        facts = self.change.get("attributes", {}) | others
        return "; ".join(f"{title_of(key)}: {_in_words(value)}" for key, value in facts.items())


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    return {True: "yes", False: "no", None: "missing"}.get(value, value)


class VideoFinder:
    """Finds a video by its whole name, its name without the ending, or its id. Never by a part of one."""

    def __init__(self, named: Iterable[tuple[str, Video]]) -> None:
        self._exact: dict[str, set[Video]] = defaultdict(set)
        self._any_case: dict[str, set[Video]] = defaultdict(set)
        for name, video in named:
            whole = unicodedata.normalize("NFC", name)  # macOS spells accents in file names another way.
            for spelling in (whole, PurePosixPath(whole).stem, str(video.pk)):
                self._exact[spelling].add(video)
                self._any_case[spelling.casefold()].add(video)

    def find(self, name: str) -> set[Video]:
        """The videos that go by this name. Case is ignored only if none matches exactly."""
        return self._exact.get(name) or self._any_case.get(name.casefold(), set())


def plan_import(data: bytes, names: VideoFinder, *, any_value: bool = False) -> list[Row]:
    """Reads a CSV or XLSX file, and returns each row with its change or its problem. It changes nothing.

    Unless `any_value` is set, an attribute of Table 1 must have one of that table's values. Raises ValidationError if
    the table as a whole cannot be used.
    """
    table = _read(data)
    columns = _columns_of(table)
    name_column = next(name for name in NAME_COLUMNS if name in columns)
    frozen = frozen_videos()
    first_rows: dict[Video, int] = {}
    rows = []
    for number, values in table.rows:
        cells = dict(zip(columns, values, strict=True))
        row = Row(number, cells.pop(name_column))
        try:
            row.video = _only(names.find(row.name))
            first_row = first_rows.setdefault(row.video, number)
            if first_row != number:
                raise BadTable(f"Row {first_row} is about the same video.")
            row.change = _change(cells, any_value)
            row.problem = problem_with(row.change, row.video, frozen)
        except BadTable as error:
            row.problem = str(error)
        rows.append(row)
    return rows


def changes_in(rows: Iterable[Row]) -> dict[UUID, dict[str, Any]]:
    """The changes of the rows that have no problem, by their video's id, as `describe_videos` takes them."""
    return {row.video.pk: row.change for row in rows if row.video and not row.problem}


def _read(data: bytes) -> Table:
    expected = "a column named “video” or “video_id”, and at least one more"
    try:
        return read_table(data, find_header=by_column_keys(_is_header), expected=expected)
    except BadTable as error:
        raise ValidationError(str(error)) from error


def _is_header(columns: list[str]) -> bool:
    named = [column for column in columns if column]
    return len(named) > 1 and any(name in named for name in NAME_COLUMNS)


def _columns_of(table: Table) -> list[str]:
    """The table's column keys, with synonyms resolved. Refuses two that mean the same."""
    columns = [SYNONYMS.get(column, column) for column in table.columns]
    named = [column for column in columns if column]
    if len(set(named)) < len(named):
        raise ValidationError("Two columns mean the same, such as “behavior” and “behaviour”. Remove one.")
    return columns


def _only(videos: set[Video]) -> Video:
    if not videos:
        raise BadTable("No video has this name.")
    if len(videos) > 1:
        raise BadTable("Several videos have this name. Give its id.")
    return next(iter(videos))


def _change(cells: dict[str, str], any_value: bool) -> dict[str, Any]:
    """The change that a row's cells ask for. A blank cell changes nothing, except that a blank label is cleared."""
    change: dict[str, Any] = {}
    for column, value in cells.items():
        if column in EVENTS_BY_LABEL_NAME:
            change[column] = _label(column, value)
        elif not value or not column:
            continue
        elif column == "tags":
            change["add_tags"] = [name.lower() for name in tag_names(value)]
        elif column == "split":
            change[column] = value.lower()
        elif column in ("generator", "prompt"):
            change[column] = value
        else:
            change.setdefault("attributes", {})[column] = _attribute(column, value, any_value)
    return change


def _label(column: str, value: str) -> bool | None:
    key = column_key(value)
    is_negative = value.startswith("-") and bool(key)  # The key of "-1" is "1", but a lone dash is a blank.
    if is_negative or key not in (*LABELS, *MISSING):
        raise BadTable(f"The {title_of(column).lower()} “{value}” is not 1, 0, yes, no or blank.")
    return LABELS.get(key)


def _attribute(column: str, value: str, any_value: bool) -> str:
    value = usual_spelling(column, value)
    if not any_value and column in TABLE_1 and value not in TABLE_1[column]:
        raise BadTable(f"{title_of(column)} “{value}” is not one of: {', '.join(TABLE_1[column])}.")
    return value
