from datetime import timedelta

import pytest
from django.utils import timezone

from processing.jobs.presence import live_workers, report_presence
from processing.jobs.queue import MOST_ATTEMPTS, claim, requeue_stale_jobs
from processing.models import Job
from tests.processing.videos import add_noise

from .workers import lose_the_worker, run_with, s3_error


def test_a_job_is_claimed_only_once(queued_video):
    assert claim(Job.objects.all()) == queued_video.latest_job
    assert claim(Job.objects.all()) is None


def test_a_job_stays_with_its_worker_while_its_heart_beats(queued_video):
    claim(Job.objects.all())
    requeue_stale_jobs()
    assert claim(Job.objects.all()) is None


def test_a_job_that_keeps_killing_its_worker_fails_with_a_reason(queued_video):
    while claim(Job.objects.all()):
        lose_the_worker()
    job = Job.objects.get()
    assert (job.status, job.attempts) == ("failed", MOST_ATTEMPTS)
    assert "worker stopped" in job.error


@pytest.fixture
def worker_with_a_slow_clock(queued_video, monkeypatch):
    true_time = timezone.now
    with monkeypatch.context() as on_the_worker:
        on_the_worker.setattr(timezone, "now", lambda: true_time() - timedelta(minutes=5))
        claim(Job.objects.all())
        report_presence("clips")


def test_a_worker_whose_clock_is_slow_keeps_its_job(worker_with_a_slow_clock):
    requeue_stale_jobs()
    assert Job.objects.get().status == "running"


def test_a_worker_whose_clock_is_slow_counts_as_alive(worker_with_a_slow_clock):
    assert [worker.lane for worker in live_workers()] == ["clips"]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_job_that_keeps_being_interrupted_holds_up_no_other(queued_video, researcher, tmp_path, monkeypatch):
    run_with(s3_error("AccessDenied"), monkeypatch)
    later = add_noise(researcher, tmp_path, seed=1)
    assert claim(Job.objects.all()) == later.latest_job
