"""Copying a site's rows between databases. An archive's database is an SQLite file, whatever the site's is."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connections
from django.db.models import FileField, Model

ARCHIVE = "archive"  # the name of the connection to an archive's database
APPS = ("accounts", "processing", "evaluation", "analytics")
FLEETING = ("FailedSignIn", "Housekeeping", "Upload", "WorkerProcess")  # models that a backup leaves out
BATCH = 2000  # rows


def site_models() -> list[type[Model]]:
    """The models whose rows go into a backup, with the tables of their many-to-many fields."""
    models = (model for app in APPS for model in apps.get_app_config(app).get_models(include_auto_created=True))
    return [model for model in models if model.__name__ not in FLEETING]


@contextmanager
def archive_database(file: Path) -> Iterator[None]:
    """Makes the SQLite file the connection named ARCHIVE, for the length of the block."""
    options = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    connections.settings[ARCHIVE] = connections.settings["default"] | options
    try:
        yield
    finally:
        connections[ARCHIVE].close()
        del connections[ARCHIVE]


def copy_rows(model: type[Model], *, source: str, target: str) -> None:
    """Copies all of a model's rows from one connection to another.

    It uses plain inserts, because saving a model would stamp its rows with the present time.
    """
    database = connections[target]
    fields = model._meta.concrete_fields
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    table = database.ops.quote_name(model._meta.db_table)
    placeholders = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {table} ({columns}) VALUES ({placeholders})"
    with database.cursor() as cursor:
        if connections[source].vendor == database.vendor:  # The stored values need no converting.
            with connections[source].cursor() as stored:
                cursor.executemany(insert, stored.execute(f"SELECT {columns} FROM {table}"))
            return
        rows = (
            model._base_manager.using(source)
            .order_by()
            .values_list(*(field.attname for field in fields))
            .iterator(BATCH)
        )
        while batch := list(islice(rows, BATCH)):
            prepared = [
                [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, prepared)


def stored_files(database: str) -> set[str]:
    """The name in storage of every file that a row of this database points to."""
    names: set[Any] = set()
    for model in site_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, FileField):
                names.update(model._base_manager.using(database).values_list(field.name, flat=True))
    return names - {""}
