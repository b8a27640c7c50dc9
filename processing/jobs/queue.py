"""The queue is the table of jobs. Workers take turns by conditional updates, which work on every database."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from accounts.models import User

from ..models import Job
from .broker import wake_worker
from .kinds import JobKind

MOST_ATTEMPTS = 5


def enqueue(arguments: JobKind, *, by: User | None, lane: str) -> Job:
    """Queues one job that is about no single video, and returns it."""
    job = arguments.new_job(by=by, lane=lane)
    enqueue_all([job])
    return job


def enqueue_all(jobs: Sequence[Job]) -> None:
    """Saves new jobs, and wakes a worker in each of their lanes once they are committed."""
    Job.objects.bulk_create(jobs)
    for lane in {job.lane for job in jobs}:
        transaction.on_commit(partial(wake_worker, lane))


def start_over(job: Job, arguments: JobKind) -> bool:
    """Queues a job afresh with other arguments, dropping any attempt at it. Returns False if it has ended."""
    is_queued = Job.objects.filter(pk=job.pk, status__in=Job.PENDING).update(
        arguments=arguments.model_dump(mode="json"),
        status=Job.Status.QUEUED,
        attempt_token=None,
        attempts=0,
        progress=0,
    )
    if is_queued:
        transaction.on_commit(partial(wake_worker, job.lane))
    return bool(is_queued)


def claim(jobs: QuerySet[Job]) -> Job | None:
    """Starts an attempt at the oldest of `jobs` that is waiting, and returns that job, or None if none waits.

    Those with fewer interruptions go first, so one that keeps being interrupted holds up no other.
    """
    waiting = jobs.filter(status=Job.Status.QUEUED)
    while job_id := waiting.order_by("interruptions", "created_at").values_list("pk", flat=True).first():
        if job := _try_to_claim(job_id):
            return job
    return None


def _try_to_claim(job_id: UUID) -> Job | None:
    """The job, now running under a new attempt token, or None if another worker was quicker."""
    token = uuid4()
    Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING,
        attempt_token=token,
        attempts=F("attempts") + 1,
        progress=0,
        heartbeat_at=Now(),
    )
    return Job.objects.filter(pk=job_id, attempt_token=token).first()


def requeue_stale_jobs() -> None:
    """Queues each running job again whose heartbeat has stopped, or fails it if it has had MOST_ATTEMPTS."""
    now = timezone.now()
    silent_since = Now() - timedelta(seconds=settings.JOB_STALE_SECONDS)
    stale = Job.objects.filter(status=Job.Status.RUNNING, heartbeat_at__lt=silent_since)
    if stale.exists():
        reason = f"Its worker stopped {MOST_ATTEMPTS} times. The file may crash it, or memory or disk may be short."
        stale.filter(attempts__gte=MOST_ATTEMPTS).update(status=Job.Status.FAILED, error=reason, finished_at=now)
        stale.update(status=Job.Status.QUEUED, attempt_token=None, progress=0)
