"""From a table with a row a video to the changes it asks for, each with its problem if it has one."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from django.core.exceptions import ValidationError

from ..formats.tables import BadTable, by_column_keys, column_key, read_table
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
LABELS = dict.fromkeys(("1", "1_0", "1_00", "yes", "true", "positive"), True)
LABELS |= dict.fromkeys(("0", "0_0", "0_00", "no", "false", "negative"), False)
MISSING = ("", "na", "n_a", "nan", "null")


@dataclass
class Row:
    number: int
    name: str
    video: Video | None = None
    change: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None

    @property
    def summary(self) -> str:
        facts = self.change.get("attributes", {}) | {
            key: value for key, value in self.change.items() if key != "attributes"
        }
        words = {True: "yes", False: "no", None: "missing"}
        return "; ".join(
            f"{title_of(key)}: {', '.join(value) if isinstance(value, list) else words.get(value, value)}"
            for key, value in facts.items()
        )


class Names:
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
        return self._exact.get(name) or self._any_case.get(name.casefold(), set())


def plan_import(data: bytes, names: Names, *, any_value: bool = False) -> list[Row]:
    """Unless `any_value` is set, an attribute of Table 1 must have one of that table's values."""
    try:
        table = read_table(
            data,
            find_header=by_column_keys(
                lambda columns: sum(map(bool, columns)) > 1 and any(name in columns for name in NAME_COLUMNS)
            ),
            expected="a column named “video” or “video_id”, and at least one more",
        )
    except BadTable as error:
        raise ValidationError(str(error)) from error
    columns = [SYNONYMS.get(column, column) for column in table.columns]
    if len(set(filter(None, columns))) < len(list(filter(None, columns))):
        raise ValidationError("Two columns mean the same, such as “behavior” and “behaviour”. Remove one.")
    name_column = next(name for name in NAME_COLUMNS if name in columns)
    frozen, first_rows, rows = frozen_videos(), dict[Video, int](), []
    for number, values in table.rows:
        cells = dict(zip(columns, values, strict=True))
        rows.append(row := Row(number, cells.pop(name_column)))
        try:
            row.video = _only(names.find(row.name))
            if first_rows.setdefault(row.video, number) != number:
                raise BadTable(f"Row {first_rows[row.video]} is about the same video.")
            row.change = _change(cells, any_value)
            row.problem = problem_with(row.change, row.video, frozen)
        except BadTable as error:
            row.problem = str(error)
    return rows


def _only(videos: set[Video]) -> Video:
    if len(videos) != 1:
        raise BadTable("Several videos have this name. Give its id." if videos else "No video has this name.")
    return next(iter(videos))


def _change(cells: dict[str, str], any_value: bool) -> dict[str, Any]:
    """A blank cell changes nothing, except that a blank label is a missing label."""
    change: dict[str, Any] = {}
    for column, value in cells.items():
        if column in EVENTS_BY_LABEL_NAME:
            if column_key(value) not in (*LABELS, *MISSING) or (value.startswith("-") and column_key(value)):
                raise BadTable(f"The {title_of(column).lower()} “{value}” is not 1, 0, yes, no or blank.")
            change[column] = LABELS.get(column_key(value))
        elif not value or not column:
            continue
        elif column == "tags":
            change["add_tags"] = [name.lower() for name in tag_names(value)]
        elif column in ("split", "generator", "prompt"):
            change[column] = value.lower() if column == "split" else value
        else:
            value = usual_spelling(column, value)
            if not any_value and value not in TABLE_1.get(column, (value,)):
                raise BadTable(f"{title_of(column)} “{value}” is not one of: {', '.join(TABLE_1[column])}.")
            change.setdefault("attributes", {})[column] = value
    return change
