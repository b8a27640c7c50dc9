"""Removing what killed processes left behind."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils import timezone

from ..models import Job, Upload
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
    """Files of attempts that died between storing and finishing. Only jobs that were retried can have any."""
    retried = Job.objects.filter(Q(attempts__gt=1) | Q(interruptions__gt=0), video__isnull=False)
    for video_id in set(retried.values_list("video", flat=True)):
        with suppress(FileNotFoundError):
            folders, _ = default_storage.listdir(f"videos/{video_id}")
            live = Job.objects.filter(video=video_id, status__in=[Job.Status.RUNNING, Job.Status.DONE])
            for folder in set(folders) - {str(token) for token in live.values_list("attempt_token", flat=True)}:
                delete_folder(f"videos/{video_id}/{folder}")
