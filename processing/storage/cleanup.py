"""Removing what killed processes left behind."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import PurePosixPath

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils import timezone

from ..models import Job, Upload, Video
from .files import delete_folder

ABANDONED_SECONDS = 120  # A request that is still writing a file touches it far more often.
RESUMABLE, RESUMABLE_IF_SHARP = timedelta(days=2), timedelta(hours=1)


def clear_scratch(*, abandoned_seconds: float = ABANDONED_SECONDS) -> None:
    entries = list(settings.SCRATCH_DIR.iterdir())  # Listed first: each row is made before its file.
    now = timezone.now()
    given_up = Q(touched_at__lt=now - RESUMABLE) | Q(touched_at__lt=now - RESUMABLE_IF_SHARP, options__footage="real")
    if (expired := Upload.objects.filter(given_up)).exists():
        expired.delete()
    running = Job.objects.filter(status=Job.Status.RUNNING).values_list("attempt_token", flat=True)
    live = {f"attempt-{token}" for token in running} | {upload.path.name for upload in Upload.objects.only("pk")}
    for entry in (entry for entry in entries if entry.name not in live):
        with suppress(FileNotFoundError):
            had_a_row = entry.name.startswith(("attempt-", "pieces-"))
            if (
                had_a_row
                or time.time() - max(part.stat().st_mtime for part in (entry, *entry.rglob("*"))) > abandoned_seconds
            ):
                shutil.rmtree(entry, ignore_errors=True) if entry.is_dir() else entry.unlink()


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
