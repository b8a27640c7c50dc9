"""Deleting thoroughly: one failure spares nothing else, and nothing lingers in the database's log."""

from collections.abc import Callable, Iterable

from django.db import connection

CHECKPOINT_WAIT_MS = 50  # for readers; meanwhile no answer can be saved


def delete_each[Item](items: Iterable[Item], delete: Callable[[Item], None]) -> None:
    """Calls `delete` on every item. It goes on past a failure, and raises them all at the end as an ExceptionGroup."""
    failures = []
    for item in items:
        try:
            delete(item)
        except Exception as error:
            failures.append(error)
    if failures:
        raise ExceptionGroup("Some could not be deleted.", failures)


def empty_write_ahead_log() -> None:
    """Truncates SQLite's log, which keeps the old pages of deleted rows until then. Other databases are left alone.

    It gives way to a long read, such as a backup. Housekeeping then does it within a minute of that read's end.
    """
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        (usual_wait_ms,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {CHECKPOINT_WAIT_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait_ms}")
