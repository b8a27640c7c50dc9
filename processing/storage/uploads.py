"""Uploads in pieces, which go on where they broke off."""

import fcntl
import shutil
from typing import IO, Any

from django.core.exceptions import ValidationError

from accounts.access import require_researcher
from accounts.models import User

from ..library.adding import add_video
from ..models import Upload, Video
from ..vision.video.probe import BadVideo, check_size

SPARE_BYTES = 2**28  # The database must still be able to save answers.


def begin_upload(*, by: User, name: str, size_bytes: int, fingerprint: str, **options: Any) -> Upload:
    """Returns a new upload, or the unfinished one with the same name, size and fingerprint.

    `options` go to `add_video` at the end. Refuses a file that is empty or too large, or for which the disk has no
    room.
    """
    require_researcher(by)
    try:
        check_size(size_bytes)
    except BadVideo as refusal:
        raise ValidationError(str(refusal)) from refusal
    same = {"name": name, "size_bytes": size_bytes, "fingerprint": fingerprint}
    upload = by.uploads.filter(**same).first() or Upload(owner=by, **same)
    bytes_to_come = size_bytes - upload.received_bytes
    if shutil.disk_usage(upload.path.parent).free < bytes_to_come + SPARE_BYTES:
        raise ValidationError("The server's disk has no room for this file.")
    upload.options = options
    upload.save()
    return upload


def add_piece(upload: Upload, *, offset: int, piece: IO[bytes], length: int) -> tuple[Video, bool] | None:
    """Appends a piece of `length` bytes, and ignores one whose offset is not where the upload has got to.

    Returns None until the file is whole, and then the video and whether it is new. Refuses more than the declared size,
    and whatever `add_video` refuses.
    """
    upload.save(update_fields=["touched_at"])
    with upload.path.open("ab") as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # A retry can overtake the request that it repeats.
        if offset + length > upload.size_bytes:
            raise ValidationError("That is more than the size that the upload declared.")
        if offset == upload.received_bytes:
            shutil.copyfileobj(piece, file)
            file.flush()
        if upload.received_bytes < upload.size_bytes:
            return None
        try:
            return add_video(by=upload.owner, path=upload.path, name=upload.name, **upload.options)
        finally:
            upload.path.unlink(missing_ok=True)
            Upload.objects.filter(pk=upload.pk).delete()
