"""A whole site in one zip: its rows at one moment, the files that they name, and the secret that signs its links."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction

from processing.library.sharp_footage import SHARP_FOLDER
from processing.models import Job, Video
from processing.vision.video.writer import whole_file

from ..migrating import migrate
from .rows import ARCHIVE, archive_database, copy_rows, site_models, stored_files

# The names inside the zip.
DATABASE = "aura.sqlite3"
SECRET = "secret_key"
MEDIA = "media/"

TRIES = 3


class BadArchive(Exception):
    """A backup cannot be written or loaded. The message is for the operator."""


def back_up(path: Path) -> int:
    """Writes the archive while the site runs, and returns the number of stored files in it.

    Stored files never change, so only a deletion can get in the way. It then starts again, and raises BadArchive if a
    file is still missing after TRIES tries.
    """
    for _ in range(TRIES):
        try:
            return _write(path)
        except FileNotFoundError as error:
            missing = error
    raise BadArchive(f"A file that the database names is missing: {missing}")


def _write(path: Path) -> int:
    with whole_file(path) as partial, tempfile.TemporaryDirectory(dir=partial.parent) as scratch:
        with archive_database(Path(scratch, DATABASE)):
            migrate(ARCHIVE)
            with _one_moment(), transaction.atomic(using=ARCHIVE):
                for model in site_models():
                    copy_rows(model, source="default", target=ARCHIVE)
            _leave_out_sharp_footage()
            names = stored_files(ARCHIVE)
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w") as archive:
            archive.write(Path(scratch, DATABASE), DATABASE, zipfile.ZIP_DEFLATED, compresslevel=1)
            archive.writestr(SECRET, settings.SECRET_KEY)
            for name in sorted(names):
                with default_storage.open(name) as file, archive.open(MEDIA + name, "w", force_zip64=True) as member:
                    shutil.copyfileobj(file, member, 2**20)
    return len(names)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads the site's database from a snapshot that blocks no writer. `atomic()` would take SQLite's write lock."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _leave_out_sharp_footage() -> None:
    """In the archive's rows, drops the originals that are not yet blurred, and fails the jobs that wait for them."""
    sharp = Video.objects.using(ARCHIVE).filter(original__startswith=f"{SHARP_FOLDER}/")
    reason = "It was not yet blurred when the backup was made, so it was left out."
    Job.objects.using(ARCHIVE).filter(video__in=sharp, status__in=Job.PENDING).update(
        status=Job.Status.FAILED, error=reason
    )
    sharp.update(original="")
