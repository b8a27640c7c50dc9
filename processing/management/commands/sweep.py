"""`aura sweep`: housekeeping as a process of its own."""

import threading
from typing import Any

from django.core.management.base import BaseCommand

from processing.jobs.housekeeping import keep_house_until


class Command(BaseCommand):
    """Does the recurring chores until the process is stopped."""

    help = "Requeue stale jobs and clear leftovers, until stopped. `aura serve` does this itself."

    def handle(self, *args: Any, **options: Any) -> None:
        keep_house_until(threading.Event())
