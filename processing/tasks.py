"""What Celery runs. Each of a worker's processes imports this, whether it was forked or spawned."""

import os
import threading
from typing import Any

from celery import shared_task
from celery.signals import worker_process_init

from .jobs.housekeeping import sweep_until
from .jobs.presence import EVERY_SECONDS, report_presence
from .jobs.runner import work_through
from .models import Job
from .storage.cleanup import clear_scratch

LANE_VARIABLE = "_AURA_LANE"  # The environment is all that a spawned process inherits.


@shared_task
def work(lane: str) -> None:
    work_through(Job.objects.filter(lane=lane))


@worker_process_init.connect
def start_process(**signal: Any) -> None:
    lane = os.environ[LANE_VARIABLE]
    # A worker on another machine has a scratch folder that the sweeper cannot reach.
    chores = {lambda: report_presence(lane): EVERY_SECONDS, clear_scratch: EVERY_SECONDS}
    threading.Thread(target=sweep_until, args=[threading.Event(), chores], daemon=True).start()
    if lane == Job.Lane.CLIPS:
        from .vision.pose.networks import load_both  # here, so that the web server need not import it

        load_both()
