"""Bringing a database up to date, as the commands do before they use it."""

from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def migrate(database: str = "default") -> None:
    """Applies the migrations that the database lacks, if any.

    `aura serve` and `aura demo` may start together on a new data folder, so they take turns.
    """
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connections[database])
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):  # Even an idle `migrate` takes a while.
            call_command("migrate", database=database, verbosity=0, interactive=False, skip_checks=True)
