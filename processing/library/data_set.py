"""Importing the published AURA data set (doi:10.5281/zenodo.17577177) from its folder or zip."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from pathlib import Path, PurePosixPath
from typing import IO

from django.conf import settings
from django.core.exceptions import ValidationError

from accounts.models import User

from ..formats import tables
from ..models import Video
from ..vision.video.probe import MAX_BYTES
from .adding import add_video
from .describing import describe_videos
from .table_import import Names, plan_import

TABLES = ("video_metadata.csv", "expert_annotations.csv")

Member = tuple[str, Callable[[], IO[bytes]]]  # a file's name, and how to open it


@dataclass
class Imported:
    added: int = 0
    known: int = 0
    rows: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"Added {self.added} videos, found {self.known} already in the library, and applied {self.rows} rows."


def import_folder_or_zip(*, by: User, path: Path) -> Imported:
    if path.is_dir():
        return import_members(by=by, members=[(file.name, partial(FileIO, file)) for file in path.rglob("*.*")])
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValidationError(f"The zip unpacks to more than {MAX_BYTES // 2**30} GB.")
            members = [
                (PurePosixPath(name.replace("\\", "/")).name, partial(archive.open, name))
                for name in archive.namelist()
            ]
            return import_members(by=by, members=members)
    except (zipfile.BadZipFile, zlib.error, FileNotFoundError, RuntimeError) as error:
        raise ValidationError("This is neither a folder nor a whole zip file without a password.") from error


def import_members(*, by: User, members: Iterable[Member]) -> Imported:
    """Only the files' own names count, since a browser sends no more of a chosen folder. It is safe to repeat."""
    files = sorted(members, key=lambda member: member[0])
    splits = tuple(f"{split}_" for split in Video.Split.values)
    clips = [(name, read) for name, read in files if name.lower().startswith(splits) and name.lower().endswith(".mp4")]
    if not clips:
        raise ValidationError("It holds no video named like tuning_01.mp4 or test_01.mp4.")
    imported, named = Imported(), []
    for name, read in clips:
        try:
            video, is_new = _add(by, name, read)
            describe_videos(by=by, changes={video.pk: {"split": name.lower().partition("_")[0]}})
        except ValidationError as refusal:
            imported.problems.append(f"{name}: {refusal.message}")
            continue
        video.refresh_from_db()
        named.append((name, video))
        imported.added, imported.known = imported.added + is_new, imported.known + (not is_new)
    for table in TABLES:
        try:
            _apply_table(
                by, table, next((read for name, read in files if name.lower() == table), None), Names(named), imported
            )
        except ValidationError as refusal:
            imported.problems.append(f"{table}: {refusal.message}")
    return imported


def _add(by: User, name: str, read: Callable[[], IO[bytes]]) -> tuple[Video, bool]:
    with tempfile.TemporaryDirectory(dir=settings.SCRATCH_DIR) as scratch:
        path = Path(scratch, "video")
        with read() as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        return add_video(by=by, path=path, name=name, footage=Video.Footage.SYNTHETIC)


def _apply_table(by: User, table: str, read: Callable[[], IO[bytes]] | None, names: Names, imported: Imported) -> None:
    if read is None:
        raise ValidationError("The file is missing.")
    with read() as file:
        rows = plan_import(file.read(tables.MAX_BYTES + 1), names, any_value=True)
    imported.problems += [f"{table}, row {row.number} ({row.name}): {row.problem}" for row in rows if row.problem]
    imported.rows += describe_videos(
        by=by, changes={row.video.pk: row.change for row in rows if row.video and not row.problem}
    )
