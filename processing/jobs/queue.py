"""The queue is the table of jobs. Workers take turns by conditional updates, which work on every database."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from accounts.models import User

from ..models import Job, Video
from .broker import wake_worker


def enqueue(
    kind: str, *, by: User | None, lane: str, video: Video | None = None, arguments: dict[str, Any] | None = None
) -> Job:
    job = Job(kind=kind, lane=lane, requested_by=by, video=video, arguments=arguments or {})
    enqueue_all([job])
    return job


def enqueue_all(jobs: Sequence[Job]) -> None:
    """Saves new jobs, and wakes a worker in each of their lanes once they are committed."""
    Job.objects.bulk_create(jobs)
    for lane in {job.lane for job in jobs}:
        transaction.on_commit(partial(wake_worker, lane))


def claim(jobs: QuerySet[Job]) -> Job | None:
    """Takes the oldest of `jobs` that is waiting, if any. One that keeps being interrupted holds up no other."""
    waiting = jobs.filter(status=Job.Status.QUEUED)
    while job_id := waiting.order_by("interruptions", "created_at").values_list("pk", flat=True).first():
        token = uuid4()
        Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
            status=Job.Status.RUNNING,
            attempt_token=token,
            attempts=F("attempts") + 1,
            progress=0,
            heartbeat_at=Now(),
        )
        if job := Job.objects.filter(pk=job_id, attempt_token=token).first():
            return job
    return None
