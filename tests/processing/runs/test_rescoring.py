"""Landmarks that a later version stored are refused with a reason, wherever they would be read."""

import numpy as np
import pytest

from processing.jobs.runner import work_through
from processing.models import Job, Run, Video
from processing.runs.reprocessing import reprocess_videos
from processing.vision.pose.track import FORMAT_VERSION
from tests import factories

REFUSAL = f"These landmarks were stored by a later AURA, in format {FORMAT_VERSION + 1}. Upgrade first."


@pytest.fixture
def later_run(researcher, media):
    """The run of a video that has lost its original, so that only its landmarks can give another."""
    video = factories.make_video(researcher, footage="real")
    name = f"{video.folder}/landmarks.npz"
    np.savez_compressed(media / name, version=FORMAT_VERSION + 1)
    Run.objects.update(landmarks=name)
    Video.objects.update(original="")
    return video.latest_run


def test_rescoring_refuses_later_landmarks(signed_in, later_run):
    response = signed_in.post(f"/api/v1/runs/{later_run.pk}/rescore/", {"method": "paper"}, "application/json")
    assert (response.status_code, response.json()["detail"]) == (400, REFUSAL)


def test_the_frames_download_refuses_later_landmarks(signed_in, later_run):
    response = signed_in.get(f"/api/v1/runs/{later_run.pk}/frames/")
    assert (response.status_code, response.json()["detail"]) == (400, REFUSAL)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_job_that_needs_later_landmarks_fails_with_the_reason(researcher, later_run):
    reprocess_videos(by=researcher, videos=[later_run.video_id])
    work_through(Job.objects.all())
    video = Video.objects.get()
    assert (video.latest_job.status, video.latest_job.error, video.latest_run) == ("failed", REFUSAL, later_run)
