from pathlib import Path

import pytest

from processing.models import Video
from tests import factories
from tests.forms import Form
from tests.processing.videos import make_recording


@pytest.fixture
def delete(signed_in, django_capture_on_commit_callbacks):
    def delete(video):
        with django_capture_on_commit_callbacks(execute=True):
            return signed_in.delete(f"/api/v1/videos/{video.pk}/")

    return delete


def test_deleting_a_video_removes_its_files(delete, researcher):
    video = factories.make_video(researcher)
    assert delete(video).status_code == 204
    assert not Path(video.clean.path).parent.exists()


def test_a_video_that_a_study_uses_stays_with_its_files(delete, researcher):
    video = factories.make_video(researcher)
    factories.make_study(researcher, [video])
    response = delete(video)
    assert response.status_code == 400
    assert "used in a study" in response.json()["detail"]
    assert Path(video.clean.path).exists()


@pytest.mark.parametrize(("footage", "left"), [("real", 0), ("blurred", 0), ("synthetic", 2)])
def test_the_clips_of_a_real_recording_are_deleted_with_it(signed_in, researcher, footage, left):
    recording, _ = make_recording(researcher, footage)
    assert "its 2 clips?" in signed_in.get(f"/library/{recording.pk}/").text
    signed_in.delete(f"/api/v1/videos/{recording.pk}/")
    assert Video.objects.count() == left


def test_a_real_recording_stays_whole_while_a_study_uses_one_of_its_clips(signed_in, researcher):
    recording, clips = make_recording(researcher)
    factories.make_study(researcher, clips[:1])
    assert "a study uses one of its clips" in signed_in.delete(f"/api/v1/videos/{recording.pk}/").json()["detail"]
    assert Video.objects.count() == 3


@pytest.fixture
def kept(researcher, colleague):
    """Three videos that the researcher sees and cannot delete: a clip, a practice clip and a colleague's."""
    practice = factories.make_video(researcher)
    factories.make_study(researcher, 1, practice_run_id=practice.latest_run_id)
    factories.make_study(colleague, 1).researchers.add(researcher)
    return set(Video.objects.all())


@pytest.fixture
def question(signed_in, researcher, kept):
    """The page that asks whether to delete everything, of which six videos can go."""
    for _ in range(6):
        factories.make_video(researcher)
    return signed_in.post("/library/delete/", {"everything": "on"})


def test_a_selection_is_not_deleted_until_that_is_confirmed(question):
    assert "Delete 6 videos?" in question.text
    assert Video.objects.count() == 9


def test_the_question_says_what_will_be_left_out(question):
    assert "used in a study" in question.text
    assert "only the owner" in question.text


def test_confirming_deletes_only_what_was_shown(signed_in, researcher, kept, question):
    added_meanwhile = factories.make_video(researcher)
    Form(signed_in, question, "videos").send({"confirmed": ""})
    assert set(Video.objects.all()) == kept | {added_meanwhile}
    assert [study.clips.count() for study in researcher.studies.all()] == [1, 1]
