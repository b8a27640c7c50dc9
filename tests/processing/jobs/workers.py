"""What befalls a worker."""

from datetime import timedelta

from botocore.exceptions import ClientError
from django.utils import timezone

from processing.jobs import analysis
from processing.jobs.queue import claim, requeue_stale_jobs
from processing.jobs.runner import run_claimed
from processing.models import Job


def lose_the_worker():
    Job.objects.update(heartbeat_at=timezone.now() - timedelta(hours=1))
    requeue_stale_jobs()


def run_with(error, monkeypatch):
    """Runs the only job with an analysis that raises `error`, and returns the job as that leaves it."""

    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(analysis, "analyze", fail)
    run_claimed(claim(Job.objects.all()))
    return Job.objects.get()


def s3_error(code):
    return ClientError({"Error": {"Code": code}}, "GetObject")
