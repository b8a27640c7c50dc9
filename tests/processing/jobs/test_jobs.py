import errno
from datetime import timedelta

import pytest
from boto3.exceptions import RetriesExceededError, S3UploadFailedError
from botocore.exceptions import ClientError, EndpointConnectionError
from django.core.files.storage import default_storage
from django.db import IntegrityError, OperationalError
from django.utils import timezone

from processing.jobs import analysis, queue
from processing.jobs.attempt import Attempt
from processing.jobs.presence import live_workers, report_presence
from processing.jobs.queue import claim
from processing.jobs.runner import run_claimed
from processing.library.adding import add_video
from processing.models import Job, Run
from processing.storage.cleanup import clear_unreferenced_files
from tests.clips import noise_clip

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def video(researcher, tmp_path):
    return add_video(by=researcher, path=noise_clip(tmp_path / "a.mp4"), name="a.mp4", footage="synthetic")[0]


def lose_the_worker():
    Job.objects.update(heartbeat_at=timezone.now() - timedelta(hours=1))
    queue.requeue_stale_jobs()


def test_a_job_is_claimed_once_and_kept_while_its_heart_beats(video):
    assert claim(Job.objects.all()) == video.latest_job
    queue.requeue_stale_jobs()
    assert claim(Job.objects.all()) is None


def test_a_worker_that_comes_back_late_publishes_nothing(video, settings):
    late = claim(Job.objects.all())
    lose_the_worker()
    current = claim(Job.objects.all())
    run_claimed(current)
    run_claimed(late)
    assert Run.objects.count() == 1
    folders = [path.name for path in (settings.MEDIA_ROOT / video.folder).iterdir() if path.is_dir()]
    assert folders == [str(current.attempt_token)]


def test_a_job_that_keeps_killing_its_worker_fails_with_a_reason(video):
    while claim(Job.objects.all()):
        lose_the_worker()
    job = Job.objects.get()
    assert (job.status, job.attempts) == ("failed", queue.MOST_ATTEMPTS)
    assert "worker stopped" in job.error


def run_with(error, monkeypatch):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(analysis, "analyze", fail)
    run_claimed(claim(Job.objects.all()))
    return Job.objects.get()


def s3_error(code):
    return ClientError({"Error": {"Code": code}}, "GetObject")


@pytest.mark.parametrize(
    "error",
    [
        RetriesExceededError(TimeoutError()),
        S3UploadFailedError(),
        s3_error("SlowDown"),
        EndpointConnectionError(endpoint_url="the bucket"),
        OSError(errno.ENOSPC, "No space left on device"),
        OperationalError(),
    ],
    ids=lambda error: type(error).__name__,
)
def test_an_outage_costs_no_attempt_and_no_original(error, researcher, tmp_path, monkeypatch, settings):
    settings.MEDIA_ROOT = tmp_path / "media"  # The original stays, and other tests look for what is left.
    video, _ = add_video(by=researcher, path=noise_clip(tmp_path / "a.mp4"), name="a.mp4", footage="real")
    job = run_with(error, monkeypatch)
    assert (job.status, job.attempts) == ("queued", 0)
    assert default_storage.exists(str(video.original))


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (FileNotFoundError(errno.ENOENT, "No such file", "/private/path"), "(FileNotFoundError: No such file)"),
        (s3_error("NoSuchKey"), "(ClientError: NoSuchKey)"),
        (IntegrityError(), "(IntegrityError)"),
    ],
)
def test_a_fault_fails_the_job_at_once_with_its_cause_and_a_traceback(error, cause, video, monkeypatch, caplog):
    job = run_with(error, monkeypatch)
    assert (job.status, job.attempts) == ("failed", 1)
    assert cause in job.error
    assert caplog.records[-1].exc_info[1] is error


def test_a_worker_whose_clock_is_slow_keeps_its_job_and_is_seen(video, monkeypatch):
    true_time = timezone.now
    with monkeypatch.context() as on_the_worker:
        on_the_worker.setattr(timezone, "now", lambda: true_time() - timedelta(minutes=5))
        claim(Job.objects.all())
        report_presence("clips")
    queue.requeue_stale_jobs()
    assert (Job.objects.get().status, live_workers().count()) == ("running", 1)


def test_a_job_that_keeps_being_interrupted_holds_up_no_other(video, researcher, tmp_path, monkeypatch):
    run_with(s3_error("AccessDenied"), monkeypatch)
    later, _ = add_video(by=researcher, path=noise_clip(tmp_path / "b.mp4", seed=1), name="b.mp4", footage="synthetic")
    assert claim(Job.objects.all()) == later.latest_job


def test_files_that_an_outage_left_behind_are_cleared(video, settings, monkeypatch):
    def fail(*arguments):
        raise EndpointConnectionError(endpoint_url="the bucket")

    with monkeypatch.context() as during_the_outage:
        during_the_outage.setattr(Attempt, "finishing", fail)
        during_the_outage.setattr(Attempt, "discard", fail)
        run_claimed(claim(Job.objects.all()))
    run_claimed(job := claim(Job.objects.all()))
    clear_unreferenced_files()
    assert [path.parent.name for path in (settings.MEDIA_ROOT / video.folder).rglob("overlay.mp4")] == [
        str(job.attempt_token)
    ]
