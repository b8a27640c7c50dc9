"""Recovery from dead workers and lost messages. It runs outside the video pool, so a full pool cannot starve it."""

import logging
import threading
import time
from collections.abc import Callable, Mapping

from django.db import close_old_connections

from ..library.privacy import delete_expired_footage
from ..library.sharp_footage import delete_spent_originals
from ..models import Job
from ..storage.cleanup import clear_scratch, clear_unreferenced_files
from ..storage.erasure import empty_write_ahead_log
from .broker import purge_embedded_broker, wake_worker
from .presence import EVERY_SECONDS, report_housekeeping
from .queue import requeue_stale_jobs

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 2
RETRY_SECONDS = 60


def waiting_lanes() -> set[str]:
    return set(Job.objects.filter(status=Job.Status.QUEUED).values_list("lane", flat=True).distinct())


def wake_for_waiting_jobs() -> None:
    for lane in waiting_lanes():
        wake_worker(lane)


# Each chore with the seconds between its turns.
CHORES: dict[Callable[[], None], float] = {
    requeue_stale_jobs: 0,
    wake_for_waiting_jobs: 0,
    delete_spent_originals: 0,
    clear_scratch: 0,
    delete_expired_footage: 60,
    purge_embedded_broker: 60,
    empty_write_ahead_log: 60,
    clear_unreferenced_files: 3600,
}


def keep_house_until(stopping: threading.Event) -> None:
    """The site's chores, with a report for the health checks on which of them fail."""
    failing: set[str] = set()
    sweep_until(stopping, CHORES | {lambda: report_housekeeping(failing): EVERY_SECONDS}, failing)


def sweep_until(
    stopping: threading.Event, chores: Mapping[Callable[[], None], float], failing: set[str] | None = None
) -> None:
    """Keeps `failing` up to date with the names of the chores whose last turn failed. Those get another soon."""
    failing = set() if failing is None else failing
    due: dict[Callable[[], None], float] = {}
    while not stopping.wait(PAUSE_SECONDS if due else 0):
        for chore, period in chores.items():
            if time.monotonic() >= due.get(chore, 0):
                due[chore] = time.monotonic() + period
                failing.discard(chore.__name__)
                try:
                    close_old_connections()
                    chore()
                except Exception:  # The database may be restarting.
                    logger.exception("%s failed.", chore.__name__)
                    failing.add(chore.__name__)
                    due[chore] = time.monotonic() + min(period, RETRY_SECONDS)
