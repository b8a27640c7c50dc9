"""Removing what killed processes left behind."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils import timezone

from ..models import Job, Upload, Video
from .files import delete_folder

ABANDONED_SECONDS = 120  # A request that is still writing a file touches it far more often.
# How long after its last piece an upload can be resumed
RESUMABLE = timedelta(days=2)
RESUMABLE_IF_SHARP = timedelta(hours=1)


def clear_scratch(*, abandoned_seconds: float = ABANDONED_SECONDS) -> None:
    """Deletes from the scratch folder what no running attempt and no resumable upload needs.

    Anything that never had a row goes once it has been untouched for `abandoned_seconds`.
    """
    entries = list(settings.SCRATCH_DIR.iterdir())  # Listed first: each row is made before its file.
    _forget_expired_uploads()
    in_use = _scratch_names_in_use()
    for entry in entries:
        if entry.name in in_use:
            continue
        with suppress(FileNotFoundError):
            had_a_row = entry.name.startswith(("attempt-", "pieces-"))
            if had_a_row or _seconds_untouched(entry) > abandoned_seconds:
                _remove(entry)


def _forget_expired_uploads() -> None:
    now = timezone.now()
    given_up = Q(touched_at__lt=now - RESUMABLE) | Q(touched_at__lt=now - RESUMABLE_IF_SHARP, options__footage="real")
    expired = Upload.objects.filter(given_up)
    if expired.exists():  # A delete takes SQLite's write lock even when it matches nothing.
        expired.delete()


def _scratch_names_in_use() -> set[str]:
    running = Job.objects.filter(status=Job.Status.RUNNING).values_list("attempt_token", flat=True)
    attempts = {f"attempt-{token}" for token in running}
    uploads = {upload.path.name for upload in Upload.objects.only("pk")}
    return attempts | uploads


def _seconds_untouched(entry: Path) -> float:
    """Since the last change to a file, or to a folder or anything in it."""
    return time.time() - max(part.stat().st_mtime for part in (entry, *entry.rglob("*")))


def _remove(entry: Path) -> None:
    if entry.is_dir():
        shutil.rmtree(entry, ignore_errors=True)
    else:
        entry.unlink()


def clear_unreferenced_files() -> None:
    """Deletes the files of attempts that died between storing and finishing. Only a job that was retried has any."""
    retried = Job.objects.filter(Q(attempts__gt=1) | Q(interruptions__gt=0))
    for video in Video.objects.filter(pk__in=retried.values("video")).only("pk"):
        with suppress(FileNotFoundError):
            folders, _ = default_storage.listdir(video.folder)
            for folder in set(folders) - _folders_in_use(video):
                delete_folder(f"{video.folder}/{folder}")


def _folders_in_use(video: Video) -> set[str]:
    """The subfolders that a running attempt writes to, or that hold a file which a row names."""
    # The jobs are read first: one that finishes meanwhile has committed its rows by the time that they are read.
    running = list(video.jobs.filter(status=Job.Status.RUNNING).values_list("attempt_token", flat=True))
    rows = [
        *Video.objects.filter(pk=video.pk).values_list("clean", "thumbnail"),
        *video.runs.values_list("overlay", "landmarks", "timeline", "scene"),
    ]
    return {str(token) for token in running} | {PurePosixPath(name).parent.name for row in rows for name in row}
