"""The queue is the table of jobs. Workers take turns by conditional updates, which work on every database."""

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
    job = Job.objects.create(kind=kind, lane=lane, requested_by=by, video=video, arguments=arguments or {})
    transaction.on_commit(lambda: wake_worker(lane))
    return job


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
