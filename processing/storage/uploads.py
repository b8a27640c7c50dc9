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
    """The same name, size and fingerprint find an unfinished upload again."""
    require_researcher(by)
    try:
        check_size(size_bytes)
    except BadVideo as refusal:
        raise ValidationError(str(refusal)) from refusal
    same = {"name": name, "size_bytes": size_bytes, "fingerprint": fingerprint}
    upload = by.uploads.filter(**same).first() or Upload(owner=by, **same)
    if shutil.disk_usage(upload.path.parent).free < size_bytes - upload.received_bytes + SPARE_BYTES:
        raise ValidationError("The server's disk has no room for this file.")
    upload.options = options
    upload.save()
    return upload


def add_piece(upload: Upload, *, offset: int, piece: IO[bytes], length: int) -> tuple[Video, bool] | None:
    """A piece for another offset is ignored. After the last one, returns the video and whether it is new."""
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
