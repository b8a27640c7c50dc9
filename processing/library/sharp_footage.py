"""Sharp originals of real footage. They have a folder of their own, which is never served or backed up."""

import re
import time
from contextlib import suppress

from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet

from ..models import Job, Video
from ..storage.erasure import delete_each

SHARP_FOLDER = "sharp"
OWN_NAME = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")  # the id of a video or of its job
COMMIT_SECONDS = 45  # An upload's row follows its file within this, or never.

# When this process first saw each file that has no row. The file's own date will not do: AWS dates a large one
# from the start of its upload.
_without_row_since: dict[str, float] = {}


def delete_spent_originals() -> None:
    """Deletes each sharp original whose job is over, however it ended.

    The folder is the list, so nothing can be forgotten. Other programs' files there, such as a backup tool's
    CACHEDIR.TAG, are left alone.
    """
    with suppress(FileNotFoundError):
        _, names = default_storage.listdir(SHARP_FOLDER)
        delete_each(filter(OWN_NAME.fullmatch, names), _delete_if_spent)


def _delete_if_spent(name: str) -> None:
    video = Video.objects.filter(Q(pk=name) | Q(pk__in=Job.objects.filter(pk=name).values("video")))
    if video.exists():
        _without_row_since.pop(name, None)
        is_spent = _release_original(video)
    else:
        first_seen = _without_row_since.setdefault(name, time.monotonic())
        is_spent = time.monotonic() - first_seen > COMMIT_SECONDS
    if is_spent:
        default_storage.delete(f"{SHARP_FOLDER}/{name}")
        _without_row_since.pop(name, None)


def _release_original(video: QuerySet[Video]) -> bool:
    """Clears the original from the video's row unless a job is pending, and returns whether it did."""
    idle = video.exclude(jobs__status__in=Job.PENDING)
    if not idle.exists():  # The usual case while jobs wait, and a read takes no write lock.
        return False
    # This one statement decides, since an upload's row and job may commit between any two.
    return bool(idle.update(original=""))
