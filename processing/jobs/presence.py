"""Signs of life from the processes that have no port to ask."""

import os
import socket
from datetime import timedelta
from pathlib import Path

from django.db.models import QuerySet
from django.utils import timezone

from ..models import WorkerProcess

EVERY_SECONDS = 10
GONE_AFTER = timedelta(seconds=3 * EVERY_SECONDS)


def touch_health_file() -> None:
    """For a container's health check."""
    if file := os.environ.get("AURA_HEALTH_FILE"):
        Path(file).touch()


def report_presence(lane: str) -> None:
    now = timezone.now()
    WorkerProcess(name=f"{socket.gethostname()}:{os.getpid()}", lane=lane, seen_at=now).save()
    WorkerProcess.objects.filter(seen_at__lt=now - GONE_AFTER).delete()
    touch_health_file()


def live_workers() -> QuerySet[WorkerProcess]:
    return WorkerProcess.objects.filter(seen_at__gt=timezone.now() - GONE_AFTER)
