"""Waiting for jobs by doing them, so that the wait ends whether or not a worker is free."""

import time
from collections.abc import Callable, Sequence

from ..models import Job
from .queue import claim
from .runner import run_claimed
from .sweeper import requeue_stale_jobs


def work_until_done(*jobs: Job, on_progress: Callable[[float], None] = lambda share: None) -> None:
    these = Job.objects.filter(pk__in=[job.pk for job in jobs])
    while pending := _refresh(jobs):
        on_progress(1 - pending / len(jobs))
        if not ((claimed := claim(these)) and run_claimed(claimed)):
            requeue_stale_jobs()
            time.sleep(0.2)


def _refresh(jobs: Sequence[Job]) -> int:
    for job in jobs:
        if job.is_pending:
            job.refresh_from_db()
    return sum(job.is_pending for job in jobs)
