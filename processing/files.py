"""Files in the site's storage. A row names a file only once the file is whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models.fields.files import FieldFile


class _Movable(File):
    def temporary_file_path(self) -> str:
        """Tells Django's file storage to move the file and not to copy it."""
        return str(self.name)


def store(scratch_file: Path, name: str) -> str:
    with scratch_file.open("rb") as file:
        os.utime(scratch_file)  # Its age counts from now.
        os.fsync(file.fileno())  # The row will be committed to disk, so its file must be there too.
        return default_storage.save(name, _Movable(file))


@contextmanager
def local_path(stored: FieldFile) -> Iterator[Path]:
    yield Path(stored.path)


def delete_folder(name: str) -> None:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(name)
        for file in files:
            default_storage.delete(f"{name}/{file}")
        for folder in folders:
            delete_folder(f"{name}/{folder}")
        default_storage.delete(name)
