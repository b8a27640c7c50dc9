from datetime import timedelta

import pytest
from django.utils import timezone

from processing.jobs import sweeper
from processing.jobs.queue import claim
from processing.jobs.runner import run_claimed
from processing.library import add_video
from processing.models import Job, Run
from tests.clips import noise_clip

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def video(researcher, tmp_path):
    return add_video(by=researcher, path=noise_clip(tmp_path / "a.mp4"), name="a.mp4", footage="synthetic")[0]


def lose_the_worker():
    Job.objects.update(heartbeat_at=timezone.now() - timedelta(hours=1))
    sweeper.requeue_stale_jobs()


def test_a_job_is_claimed_once_and_kept_while_its_heart_beats(video):
    assert claim(Job.objects.all()) == video.latest_job
    sweeper.requeue_stale_jobs()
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
    assert (job.status, job.attempts) == ("failed", sweeper.MOST_ATTEMPTS)
    assert "worker stopped" in job.error
