from uuid import uuid4

import pytest
from botocore.exceptions import EndpointConnectionError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from processing.jobs.attempt import Attempt
from processing.jobs.queue import claim
from processing.jobs.runner import run_claimed
from processing.models import Job, Run, Video
from processing.storage.cleanup import clear_scratch, clear_unreferenced_files
from tests import factories
from tests.processing.videos import files_in


@pytest.fixture
def retried(researcher, media):
    """A video whose job needed a second attempt."""
    video = factories.make_video(researcher)
    video.jobs.update(attempts=2)
    return video


def store_for_attempt(video, token):
    return default_storage.save(f"{video.folder}/{token}/file", ContentFile(b"content"))


def test_a_dead_attempts_folder_goes_and_nothing_else(retried, media):
    before = files_in(media)
    dead = store_for_attempt(retried, uuid4())
    clear_unreferenced_files()
    assert not (media / dead).parent.exists()
    assert files_in(media) == before


def test_a_running_attempts_folder_stays(retried):
    running = Job.objects.create(kind="run", video=retried, status="running", attempt_token=uuid4())
    name = store_for_attempt(retried, running.attempt_token)
    clear_unreferenced_files()
    assert default_storage.exists(name)


@pytest.mark.parametrize(
    ("model", "field"),
    [(Video, "clean"), (Video, "thumbnail"), (Run, "overlay"), (Run, "landmarks"), (Run, "timeline"), (Run, "scene")],
)
def test_a_folder_with_a_file_that_a_row_names_stays(retried, model, field):
    name = store_for_attempt(retried, uuid4())
    model.objects.update(**{field: name})
    clear_unreferenced_files()
    assert default_storage.exists(name)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_files_that_an_outage_left_behind_are_cleared(queued_video, media, monkeypatch):
    def fail(*arguments):
        raise EndpointConnectionError(endpoint_url="the bucket")

    with monkeypatch.context() as during_the_outage:
        during_the_outage.setattr(Attempt, "finishing", fail)
        during_the_outage.setattr(Attempt, "discard", fail)
        run_claimed(claim(Job.objects.all()))
    job = claim(Job.objects.all())
    run_claimed(job)
    clear_unreferenced_files()
    assert [path.parent.name for path in media.rglob("overlay.mp4")] == [str(job.attempt_token)]


def test_only_a_running_attempt_keeps_its_scratch_folder(db, scratch):
    running = Job.objects.create(kind="run", status="running", attempt_token=uuid4())
    for token in (running.attempt_token, uuid4()):
        (scratch / f"attempt-{token}").mkdir()
    clear_scratch()
    assert [path.name for path in scratch.iterdir()] == [f"attempt-{running.attempt_token}"]


@pytest.mark.parametrize(("abandoned_seconds", "stays"), [(120, True), (-1, False)])
def test_a_scratch_file_without_a_row_goes_once_it_is_abandoned(db, scratch, abandoned_seconds, stays):
    (scratch / "request.upload").touch()
    clear_scratch(abandoned_seconds=abandoned_seconds)
    assert (scratch / "request.upload").exists() == stays
