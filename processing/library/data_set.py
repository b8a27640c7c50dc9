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
from .table_import import VideoFinder, changes_in, plan_import

TABLES = ("video_metadata.csv", "expert_annotations.csv")

Opener = Callable[[], IO[bytes]]
Member = tuple[str, Opener]  # a file's name, and how to open it


@dataclass
class Imported:
    """What an import did: how many videos it added or found there, the rows that it applied, and what it left out."""

    added: int = 0
    known: int = 0
    rows: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"Added {self.added} videos, found {self.known} already in the library, and applied {self.rows} rows."


def import_folder_or_zip(*, by: User, path: Path) -> Imported:
    """As `import_members`, for a folder or a zip. Refuses a zip that is damaged, locked or too large."""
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
    """Adds the data set's videos to the researcher's library, and applies its tables. It is safe to repeat.

    Only the files' own names count, since a browser sends no more of a chosen folder. A bad video or row is left out
    and reported. Raises ValidationError if no file is named like one of the videos.
    """
    files = sorted(members, key=lambda member: member[0])
    clips = [(name, open_file) for name, open_file in files if _is_clip(name)]
    if not clips:
        raise ValidationError("It holds no video named like tuning_01.mp4 or test_01.mp4.")
    imported = Imported()
    names = VideoFinder(_add_clips(by, clips, imported))
    for table in TABLES:
        open_table = next((open_file for name, open_file in files if name.lower() == table), None)
        try:
            _apply_table(by, table, open_table, names, imported)
        except ValidationError as refusal:
            imported.problems.append(f"{table}: {refusal.message}")
    return imported


def _is_clip(name: str) -> bool:
    prefixes = tuple(f"{split}_" for split in Video.Split.values)
    return name.lower().startswith(prefixes) and name.lower().endswith(".mp4")


def _add_clips(by: User, clips: list[Member], imported: Imported) -> list[tuple[str, Video]]:
    """Adds each clip to the split that its name starts with, and returns the videos with their names in the set."""
    named = []
    for name, open_file in clips:
        split, _, _ = name.lower().partition("_")
        try:
            video, is_new = _add_copy(by, name, open_file)
            describe_videos(by=by, changes={video.pk: {"split": split}})
        except ValidationError as refusal:
            imported.problems.append(f"{name}: {refusal.message}")
            continue
        video.refresh_from_db()
        named.append((name, video))
        if is_new:
            imported.added += 1
        else:
            imported.known += 1
    return named


def _add_copy(by: User, name: str, open_file: Opener) -> tuple[Video, bool]:
    """Adds a copy, since `add_video` takes away the file that it is given."""
    with tempfile.TemporaryDirectory(dir=settings.SCRATCH_DIR) as scratch:
        path = Path(scratch, "video")
        with open_file() as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        return add_video(by=by, path=path, name=name, footage=Video.Footage.SYNTHETIC)


def _apply_table(by: User, table: str, open_table: Opener | None, names: VideoFinder, imported: Imported) -> None:
    if open_table is None:
        raise ValidationError("The file is missing.")
    with open_table() as file:
        rows = plan_import(file.read(tables.MAX_BYTES + 1), names, any_value=True)
    imported.problems += [f"{table}, row {row.number} ({row.name}): {row.problem}" for row in rows if row.problem]
    imported.rows += describe_videos(by=by, changes=changes_in(rows))
