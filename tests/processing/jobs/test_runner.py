import errno

import pytest
from boto3.exceptions import RetriesExceededError, S3UploadFailedError
from botocore.exceptions import EndpointConnectionError
from django.core.files.storage import default_storage
from django.db import IntegrityError, OperationalError

from processing.jobs import attempt
from processing.jobs.queue import claim
from processing.jobs.runner import run_claimed, work_through
from processing.models import Job, Run
from tests.processing.videos import add_noise, cut_off, files_in, upload

from .workers import lose_the_worker, run_with, s3_error

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_a_worker_that_comes_back_late_publishes_nothing(queued_video, media):
    late = claim(Job.objects.all())
    lose_the_worker()
    current = claim(Job.objects.all())
    run_claimed(current)
    run_claimed(late)
    assert Run.objects.count() == 1
    folders = [path.name for path in (media / queued_video.folder).iterdir() if path.is_dir()]
    assert folders == [str(current.attempt_token)]


def test_a_failed_video_holds_up_no_other(signed_in, tmp_path, reaching_clip):
    bad = upload(signed_in, cut_off(reaching_clip, tmp_path)).json()
    good = upload(signed_in, reaching_clip).json()
    work_through(Job.objects.all())
    assert "cut off" in signed_in.get(f"/api/v1/videos/{bad['id']}/").json()["error"]
    assert signed_in.get(f"/api/v1/videos/{good['id']}/").json()["collision"] == "alarm"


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
def test_an_outage_costs_no_attempt_and_no_original(error, researcher, media, tmp_path, monkeypatch):
    video = add_noise(researcher, tmp_path, footage="real")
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
def test_a_fault_fails_the_job_at_once_with_its_cause(error, cause, queued_video, monkeypatch, caplog):
    job = run_with(error, monkeypatch)
    assert (job.status, job.attempts) == ("failed", 1)
    assert cause in job.error
    assert caplog.records[-1].exc_info[1] is error


def work_until_the_disk_is_full(monkeypatch):
    """Works through the jobs on a disk that has room for a run's overlay and landmarks, but not for its timeline."""
    store = attempt.store

    def store_unless_full(file, name):
        if file.name == "timeline.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        return store(file, name)

    with monkeypatch.context() as while_full:
        while_full.setattr(attempt, "store", store_unless_full)
        work_through(Job.objects.all())


def test_a_job_that_meets_a_full_disk_is_put_back_and_leaves_nothing(queued_video, media, scratch, monkeypatch):
    work_until_the_disk_is_full(monkeypatch)
    job = Job.objects.get()
    assert (job.status, job.attempts, job.interruptions, job.error) == ("queued", 0, 1, "")
    assert not Run.objects.exists()
    assert files_in(media) == {str(queued_video.original)}
    assert list(scratch.iterdir()) == []


def test_a_job_that_met_a_full_disk_succeeds_once_there_is_room(queued_video, monkeypatch):
    work_until_the_disk_is_full(monkeypatch)
    work_through(Job.objects.all())
    job = Run.objects.get().job
    assert (job.status, job.attempts) == ("done", 1)


def test_a_worker_takes_no_more_jobs_from_a_full_disk(queued_video, researcher, tmp_path, monkeypatch):
    add_noise(researcher, tmp_path, seed=1)
    work_until_the_disk_is_full(monkeypatch)
    assert [job.interruptions for job in Job.objects.order_by("created_at")] == [1, 0]
