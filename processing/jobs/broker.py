"""Waking workers. A message carries no work, so losing or repeating one does no harm."""

import logging
import sqlite3
from contextlib import closing

from celery import current_app
from django.conf import settings

logger = logging.getLogger(__name__)

WAKE_LIFETIME_SECONDS = 60  # Housekeeping sends new ones, so old ones need not pile up behind a busy worker.


def wake_worker(lane: str) -> None:
    """Asks a worker in the lane to look for jobs. If the broker is unreachable, it only logs a warning."""
    try:
        with current_app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            current_app.send_task(
                "processing.tasks.work",
                [lane],
                queue=lane,
                connection=connection,
                retry=False,
                expires=WAKE_LIFETIME_SECONDS,
            )
    except Exception as error:  # Each transport has its own errors, and none may fail the user's request.
        logger.warning("The broker is unreachable (%s); the sweeper will wake a worker.", type(error).__name__)


def reset_embedded_broker() -> None:
    """Starts the broker's SQLite file afresh, if the site uses one. Call it before the workers start.

    Kombu creates its tables on first use, which two processes must not do at once. The message here makes it do so.
    """
    if settings.EMBEDDED_BROKER:
        settings.EMBEDDED_BROKER.unlink(missing_ok=True)
        wake_worker("clips")


def purge_embedded_broker() -> None:
    """Deletes the consumed messages from the broker's SQLite file. Kombu itself only marks them."""
    if settings.EMBEDDED_BROKER and settings.EMBEDDED_BROKER.exists():
        with closing(sqlite3.connect(settings.EMBEDDED_BROKER)) as database, database:
            database.execute("DELETE FROM kombu_message WHERE NOT visible")


def broker_answers() -> bool:
    """Whether the broker accepts a connection at the first try."""
    try:
        with current_app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except Exception:
        return False
    return True
