"""What Celery runs. Each of a worker's processes imports this, whether it was forked or spawned."""

import os
import threading
from typing import Any

from celery import shared_task
from celery.signals import worker_process_init

from .jobs.housekeeping import do_chores_until
from .jobs.presence import REPORT_EVERY_SECONDS, report_presence
from .jobs.runner import work_through
from .models import Job
from .storage.cleanup import clear_scratch
lazy from .vision.room.tracker import load_networks  # The web server need not import it.

LANE_VARIABLE = "_AURA_LANE"  # The environment is all that a spawned process inherits.


@shared_task
def work(lane: str) -> None:
    """Runs the lane's waiting jobs until none is left. Messages name this task, so its name never changes."""
    work_through(Job.objects.filter(lane=lane))


@worker_process_init.connect
def start_process(**signal: Any) -> None:
    """Starts a new worker process's own housekeeping, and loads the pose networks if its lane is for clips."""
    lane = os.environ[LANE_VARIABLE]
    chores = {
        lambda: report_presence(lane): REPORT_EVERY_SECONDS,
        # A worker on another machine has a scratch folder that the site's housekeeping cannot reach.
        clear_scratch: REPORT_EVERY_SECONDS,
    }
    never = threading.Event()
    threading.Thread(target=do_chores_until, args=[never, chores], daemon=True).start()
    if lane == Job.Lane.CLIPS:
        load_networks()
