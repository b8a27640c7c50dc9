"""Loading a backup. The site changes in one transaction, after the whole archive has been checked."""

import tempfile
import zipfile
import zlib
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from accounts.models import AuditEvent, User
from evaluation.models import Study
from evaluation.raters.participation import repeat_withdrawals
from processing.models import Upload, Video

from ..migrating import migrate
from .backup import DATABASE, MEDIA, SECRET, BadArchive
from .rows import ARCHIVE, archive_database, copy_rows, site_models, stored_files


def restore(path: Path, *, overwrite: bool) -> str:
    """Replaces the site's rows and files with the archive's, and returns the archived site's secret.

    Raises BadArchive if the archive is damaged or from a later version, or if the site holds data and `overwrite` is
    false.
    """
    if not overwrite and any(model.objects.exists() for model in (User, Video, Study)):
        raise BadArchive("This site already holds data. Restore into an empty one, or add --overwrite to replace it.")
    try:
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
            if damaged := archive.testzip():
                raise BadArchive(f"The archive is damaged at {damaged}. Nothing was changed.")
            secret = archive.read(SECRET).decode()
            with archive_database(Path(archive.extract(DATABASE, scratch))):
                _load(archive, _checked_files(archive))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, NotImplementedError) as error:
        raise BadArchive("The file is damaged, or is not an AURA backup. Nothing was changed.") from error
    return secret


def _checked_files(archive: zipfile.ZipFile) -> set[str]:
    """Migrates the archive's database, and returns the files that it names. Raises BadArchive if the zip lacks one."""
    try:
        loader = MigrationLoader(connections[ARCHIVE])
        if not loader.applied_migrations or loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise BadArchive("The backup is not from this or an earlier version of AURA. Upgrade first.")
        migrate(ARCHIVE)
    except DatabaseError as error:
        raise BadArchive("The archive's database is damaged. Nothing was changed.") from error
    names = stored_files(ARCHIVE)
    if missing := {MEDIA + name for name in names} - set(archive.namelist()):
        raise BadArchive(f"The archive is damaged: it lacks {min(missing)}. Nothing was changed.")
    return names


def _load(archive: zipfile.ZipFile, names: set[str]) -> None:
    """Stores the files, swaps the rows, and only then deletes the files that no row names any more."""
    replaced = stored_files("default") - names
    for name in names:
        size = archive.getinfo(MEDIA + name).file_size
        # A name always stands for the same bytes, so only a half-written file needs replacing.
        if not default_storage.exists(name) or default_storage.size(name) != size:
            default_storage.delete(name)
            with archive.open(MEDIA + name) as member:
                default_storage.save(name, File(member))

    models = [model for model in site_models() if model is not AuditEvent]
    with transaction.atomic(), connection.cursor() as cursor:
        Session.objects.all().delete()
        Upload.objects.all().delete()
        for model in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for model in models:
            copy_rows(model, source=ARCHIVE, target="default")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        _add_audit_events()
        repeat_withdrawals()
    for name in replaced:
        default_storage.delete(name)


def _add_audit_events() -> None:
    """Adds the archive's events to this site's, which stay, since the log is append-only."""
    fields = [field.name for field in AuditEvent._meta.concrete_fields if not field.primary_key]
    known = set(AuditEvent.objects.values_list(*fields))
    archived = AuditEvent.objects.using(ARCHIVE).order_by("pk").values_list(*fields)
    AuditEvent.objects.bulk_create(
        AuditEvent(**dict(zip(fields, row, strict=True))) for row in archived if row not in known
    )
