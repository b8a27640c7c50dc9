"""Signs of life from the processes that have no port to ask."""

import os
import socket
from datetime import timedelta
from pathlib import Path

from django.db.models import QuerySet
from django.db.models.functions import Now

from ..models import Housekeeping, WorkerProcess

EVERY_SECONDS = 10
GONE_AFTER = timedelta(seconds=3 * EVERY_SECONDS)
SWEEPER_GONE_AFTER = timedelta(minutes=5)  # One chore can take long, as when much footage expires at once.


def touch_health_file() -> None:
    """For a container's health check."""
    if file := os.environ.get("AURA_HEALTH_FILE"):
        Path(file).touch()


def report_presence(lane: str) -> None:
    """By the database's clock, like every sign of life, since machines' own may differ."""
    WorkerProcess(name=f"{socket.gethostname()}:{os.getpid()}", lane=lane, seen_at=Now()).save()
    WorkerProcess.objects.filter(seen_at__lt=Now() - GONE_AFTER).delete()
    touch_health_file()


def live_workers() -> QuerySet[WorkerProcess]:
    return WorkerProcess.objects.filter(seen_at__gt=Now() - GONE_AFTER)


def report_housekeeping(failing: set[str]) -> None:
    Housekeeping(pk=1, seen_at=Now(), failing=sorted(failing)).save()
    touch_health_file()


def failing_chores() -> list[str] | None:
    """None if the sweeper has not reported lately."""
    report = Housekeeping.objects.filter(seen_at__gt=Now() - SWEEPER_GONE_AFTER).first()
    return report.failing if report else None
