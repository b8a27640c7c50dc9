import pytest

from processing.models import Video
from tests.clips import noise_clip
from tests.processing.videos import upload


@pytest.fixture
def clip(tmp_path):
    return noise_clip(tmp_path / "a.mp4")


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"Bed 4, night shift", "not a video")])
def test_a_bad_upload_is_refused_with_the_cause_and_leaves_nothing(signed_in, tmp_path, settings, content, cause):
    (tmp_path / "a.mp4").write_bytes(content)
    response = upload(signed_in, tmp_path / "a.mp4")
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Video.objects.exists()
    assert not [path for path in settings.SCRATCH_DIR.iterdir() if path.is_file()]


def test_a_duplicate_is_recognised_by_its_content(signed_in, clip):
    first, again = upload(signed_in, clip), upload(signed_in, clip, "renamed.mp4")
    assert (first.status_code, again.status_code, again.json()["id"]) == (201, 200, first.json()["id"])


def test_another_researchers_upload_is_no_duplicate(signed_in, colleague, clip):
    first, other = upload(signed_in, clip), upload(colleague.client, clip)
    assert other.status_code == 201
    assert other.json()["id"] != first.json()["id"]


def test_a_duplicate_with_another_kind_of_footage_is_refused(signed_in, clip):
    upload(signed_in, clip)
    assert "another kind of footage" in upload(signed_in, clip, footage="real").json()["detail"]


def test_other_options_for_a_video_that_is_being_processed_are_refused(signed_in, clip):
    upload(signed_in, clip)
    assert "with other options" in upload(signed_in, clip, profile="paper").json()["detail"]
