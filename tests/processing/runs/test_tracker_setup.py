"""Each run says which tracker made its landmarks, and those of another are reused only if there is no other way."""

import json

import pytest

from processing.models import Run
from processing.runs.reprocessing import reprocess_videos
from tests.processing.videos import add_noise, after_its_jobs

pytestmark = pytest.mark.django_db(transaction=True)
FIRST = {"version": 2, "tuning": {"steps": [1, 2]}, "detector_sha256": None}
WITH_DETECTOR = FIRST | {"detector_sha256": "abc"}


@pytest.fixture(autouse=True)
def setup(monkeypatch, estimators):
    """What `tracker_setup` gives. It has a tuple, which is a list once it is stored."""
    now = FIRST | {"tuning": {"steps": (1, 2)}}
    monkeypatch.setattr("processing.vision.provenance.tracker_setup", lambda: now)
    return now


@pytest.fixture
def video(researcher, tmp_path):
    return after_its_jobs(add_noise(researcher, tmp_path))


@pytest.fixture
def real_video(researcher, tmp_path):
    return after_its_jobs(add_noise(researcher, tmp_path, footage="real", blur_strength=1))


def result_of_reprocessing(video):
    reprocess_videos(by=video.owner, videos=[video.pk])
    return after_its_jobs(video).latest_run.result


def test_a_run_records_the_tracker(video):
    assert video.latest_run.result["tracker"] == FIRST


def test_the_same_trackers_landmarks_are_reused(video, estimators):
    assert result_of_reprocessing(video) == video.latest_run.result
    assert len(estimators) == 1


def test_the_original_is_analysed_anew_once_the_detector_is_there(video, setup):
    setup |= WITH_DETECTOR
    result = result_of_reprocessing(video)
    assert (result["tracker"], "missing" in result) == (WITH_DETECTOR, False)


def test_a_replay_records_the_tracker_that_made_its_landmarks(real_video, setup):
    setup |= WITH_DETECTOR
    result = result_of_reprocessing(real_video)
    assert (result["tracker"], "missing" in result) == (FIRST, True)


def test_a_replay_of_landmarks_without_a_tracker_records_none(real_video, signed_in):
    Run.objects.update(result={})
    assert "tracker" not in result_of_reprocessing(real_video)
    assert "from an older tracker" in signed_in.get(f"/library/{real_video.pk}/").text


def test_uploading_real_footage_again_gives_a_run_with_the_detector(real_video, setup, tmp_path):
    setup |= WITH_DETECTOR
    again = after_its_jobs(add_noise(real_video.owner, tmp_path, footage="real", blur_strength=1))
    assert again.latest_run.result["tracker"] == WITH_DETECTOR


def test_only_a_single_run_shows_the_tuning_values(video, signed_in):
    url = f"/api/v1/runs/{video.latest_run_id}/"
    (listed,) = signed_in.get("/api/v1/runs/").json()["results"]
    timeline = json.loads(signed_in.get(f"{url}timeline/").getvalue())
    assert listed["result"]["tracker"] == timeline["tracker"] == {"version": 2, "detector_sha256": None}
    assert signed_in.get(url).json()["result"]["tracker"] == FIRST
