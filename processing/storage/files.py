"""Files in the site's storage. A row names a file only once the file is whole."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage


class _Movable(File):
    def temporary_file_path(self) -> str:
        """Tells Django's file storage to move the file and not to copy it."""
        return str(self.name)


def store(scratch_file: Path, name: str) -> str:
    """Puts a scratch file into the storage, and returns its stored name. On a disk the file is moved, not copied."""
    with scratch_file.open("rb") as file:
        os.utime(scratch_file)  # Its age counts from now.
        os.fsync(file.fileno())  # The row will be committed to disk, so its file must be there too.
        return default_storage.save(name, _Movable(file))


def bucket() -> Any:
    """boto3's handle on the bucket, when the storage is S3."""
    return default_storage.bucket  # type: ignore[attr-defined]


def delete_folder(name: str) -> None:
    """Deletes a stored folder with everything in it, if it is there."""
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(name)
        for file in files:
            default_storage.delete(f"{name}/{file}")
        for folder in folders:
            delete_folder(f"{name}/{folder}")
        default_storage.delete(name)
