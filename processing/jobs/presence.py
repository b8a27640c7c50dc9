"""Signs of life from the processes that have no port to ask."""

import os
import socket
from datetime import timedelta
from pathlib import Path

from django.db.models import QuerySet
from django.db.models.functions import Now

from ..models import Housekeeping, WorkerProcess

REPORT_EVERY_SECONDS = 10
WORKER_GONE_AFTER = timedelta(seconds=3 * REPORT_EVERY_SECONDS)
HOUSEKEEPING_GONE_AFTER = timedelta(minutes=5)  # One chore can take long, as when much footage expires at once.


def touch_health_file() -> None:
    """Touches the file that AURA_HEALTH_FILE names, if any, for a container's health check."""
    if file := os.environ.get("AURA_HEALTH_FILE"):
        Path(file).touch()


def report_presence(lane: str) -> None:
    """Records that this worker process is alive in its lane, and forgets those that are gone.

    Like every sign of life it goes by the database's clock, since machines' own may differ.
    """
    WorkerProcess(name=f"{socket.gethostname()}:{os.getpid()}", lane=lane, seen_at=Now()).save()
    WorkerProcess.objects.filter(seen_at__lt=Now() - WORKER_GONE_AFTER).delete()
    touch_health_file()


def live_workers() -> QuerySet[WorkerProcess]:
    """The worker processes that have reported lately."""
    return WorkerProcess.objects.filter(seen_at__gt=Now() - WORKER_GONE_AFTER)


def report_housekeeping(failing: set[str]) -> None:
    """Records that housekeeping is alive, with the names of the chores whose last turn failed."""
    Housekeeping(pk=1, seen_at=Now(), failing=sorted(failing)).save()
    touch_health_file()


def failing_chores() -> list[str] | None:
    """The names of the chores whose last turn failed, or None if housekeeping has not reported lately."""
    report = Housekeeping.objects.filter(seen_at__gt=Now() - HOUSEKEEPING_GONE_AFTER).first()
    return report.failing if report else None
