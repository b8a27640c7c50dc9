"""Sharp originals of real footage. They have a folder of their own, which is never served or backed up."""

from contextlib import suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from .models import Job, Video

SHARP_FOLDER = "sharp"
COMMIT_TIME = timedelta(seconds=45)  # An upload's row follows its file within this, or never.


def delete_spent_originals() -> None:
    """Each one whose job is over, however it ended. The folder is the list, so nothing can be forgotten."""
    with suppress(FileNotFoundError):
        for video_id in default_storage.listdir(SHARP_FOLDER)[1]:
            name, video = f"{SHARP_FOLDER}/{video_id}", Video.objects.filter(pk=video_id)
            # One statement decides, since an upload's row and job may commit between any two.
            spent = video.exclude(jobs__status__in=Job.PENDING)
            if video.exists():
                if spent.exists() and spent.update(original=""):
                    default_storage.delete(name)
            elif timezone.now() - default_storage.get_modified_time(name) > COMMIT_TIME:
                default_storage.delete(name)
