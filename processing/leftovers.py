"""Removing what killed processes left behind."""

import shutil
import time
from contextlib import suppress

from django.conf import settings
from django.core.files.storage import default_storage

from .files import delete_folder
from .models import Job

ABANDONED_SECONDS = 3600  # An upload that is still arriving touches its file far more often.


def clear_scratch() -> None:
    entries = list(settings.SCRATCH_DIR.iterdir())  # Listed first: an attempt is claimed before its folder exists.
    running = Job.objects.filter(status=Job.Status.RUNNING).values_list("attempt_token", flat=True)
    live = {f"attempt-{token}" for token in running}
    for entry in entries:
        with suppress(FileNotFoundError):
            if entry.name.startswith("attempt-"):
                if entry.name not in live:
                    shutil.rmtree(entry, ignore_errors=True)
            elif entry.is_file() and time.time() - entry.stat().st_mtime > ABANDONED_SECONDS:
                entry.unlink()


def clear_unreferenced_files() -> None:
    """Files of attempts that died between storing and finishing. Only jobs that were retried can have any."""
    retried = Job.objects.filter(attempts__gt=1, video__isnull=False).values_list("video", flat=True)
    for video_id in set(retried):
        with suppress(FileNotFoundError):
            folders, _ = default_storage.listdir(f"videos/{video_id}")
            live = Job.objects.filter(video=video_id, status__in=[Job.Status.RUNNING, Job.Status.DONE])
            for folder in set(folders) - {str(token) for token in live.values_list("attempt_token", flat=True)}:
                delete_folder(f"videos/{video_id}/{folder}")
