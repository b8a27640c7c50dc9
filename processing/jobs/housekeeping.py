"""The recurring chores: recovering from dead workers and lost messages, and deleting what is due.

They run outside the video pool, so a full pool cannot starve them.
"""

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
from .presence import REPORT_EVERY_SECONDS, report_housekeeping
from .queue import requeue_stale_jobs

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 2  # between rounds
RETRY_SECONDS = 60  # A chore that failed waits no longer than this for its next turn.
EVERY_ROUND = 0

Chore = Callable[[], None]


def waiting_lanes() -> set[str]:
    """The lanes in which a job is queued."""
    return set(Job.objects.filter(status=Job.Status.QUEUED).values_list("lane", flat=True).distinct())


def wake_for_waiting_jobs() -> None:
    """Wakes a worker in each lane that has a queued job, in case the first message was lost."""
    for lane in waiting_lanes():
        wake_worker(lane)


# Each chore with the seconds between its turns. The status page shows the function's name if it fails.
CHORES: dict[Chore, float] = {
    requeue_stale_jobs: EVERY_ROUND,
    wake_for_waiting_jobs: EVERY_ROUND,
    delete_spent_originals: EVERY_ROUND,
    clear_scratch: EVERY_ROUND,
    delete_expired_footage: 60,
    purge_embedded_broker: 60,
    empty_write_ahead_log: 60,
    clear_unreferenced_files: 3600,
}


def keep_house_until(stopping: threading.Event) -> None:
    """Does the site's chores until `stopping` is set, and reports to the health checks which of them fail."""
    failing: set[str] = set()
    reporting = {lambda: report_housekeeping(failing): REPORT_EVERY_SECONDS}
    do_chores_until(stopping, CHORES | reporting, failing)


def do_chores_until(stopping: threading.Event, chores: Mapping[Chore, float], failing: set[str] | None = None) -> None:
    """Does each chore at once, and then again after its period in seconds, until `stopping` is set.

    A chore that fails stops no other, and gets another turn soon. `failing` is kept up to date with the names of the
    chores whose last turn failed.
    """
    if failing is None:
        failing = set()
    due_at = dict.fromkeys(chores, 0.0)  # by the monotonic clock
    while not stopping.is_set():
        for chore, period in chores.items():
            if time.monotonic() >= due_at[chore]:
                due_at[chore] = _take_turn(chore, period, failing)
        stopping.wait(PAUSE_SECONDS)


def _take_turn(chore: Chore, period: float, failing: set[str]) -> float:
    """Does one chore, notes in `failing` how it went, and returns when it is next due."""
    began = time.monotonic()
    failing.discard(chore.__name__)
    try:
        close_old_connections()
        chore()
    except Exception:  # The database may be restarting.
        logger.exception("%s failed.", chore.__name__)
        failing.add(chore.__name__)
        return time.monotonic() + min(period, RETRY_SECONDS)
    return began + period
