"""A file that is in the library already adds no video, and its options are never ignored."""

from datetime import date

import pytest

from processing.jobs.runner import work_through
from processing.library.privacy import delete_expired_footage
from processing.library.sharp_footage import delete_spent_originals
from processing.models import Job, Video
from tests.processing.videos import sharp_files, upload, upload_and_process

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def again(signed_in, reaching_clip, media):
    """Uploads real footage that is in the library and signed off, lets the workers finish, and returns the video."""

    def send(**options):
        found = upload(signed_in, reaching_clip, footage="real", **options).json()
        delete_spent_originals()  # Housekeeping may come by at any time.
        work_through(Job.objects.all())
        return Video.objects.get(pk=found["id"])

    signed_in.post(f"/api/v1/videos/{send(blur_strength=4).pk}/sign-off/")
    return send


def test_the_same_options_change_nothing(again):
    assert again().runs.count() == 1


def test_another_method_is_run_on_the_sharp_picture_which_is_deleted_again(again, reaching_clip, media):
    video = again(profile="paper")
    assert (video.latest_run.profile_name, video.latest_run.result["observed"] > 0.9) == ("paper", True)
    assert (video.blur_strength, video.awaits_sign_off, video.original) == (4, False, "")
    assert sharp_files(media, reaching_clip) == []


def test_another_blur_replaces_the_footage_and_needs_a_new_sign_off(again, media):
    video = again(blur_strength=2)
    assert (video.blur_strength, video.awaits_sign_off) == (2, True)
    assert len(list(media.rglob("*.mp4"))) == 2


def test_a_retention_date_is_taken(again):
    assert again(delete_after="2999-01-02").delete_after == date(2999, 1, 2)


def test_footage_that_was_deleted_comes_back_blurred_and_needs_a_new_sign_off(again, reaching_clip, media):
    Video.objects.update(delete_after=date(2020, 1, 1))
    delete_expired_footage()
    video = again()
    assert (video.awaits_sign_off, video.delete_after, video.footage_deleted_at) == (True, None, None)
    assert sharp_files(media, reaching_clip) == []


def test_footage_that_came_blurred_and_was_blurred_more_is_analysed_from_the_new_upload(signed_in, reaching_clip):
    video = upload_and_process(signed_in, reaching_clip, footage="blurred")
    signed_in.post(f"/library/{video.pk}/privacy/", {"do": "blur", "strength": 8})
    work_through(Job.objects.all())
    video = upload_and_process(signed_in, reaching_clip, footage="blurred", profile="paper")
    assert video.latest_run.result["observed"] > 0.9
    assert (video.blur_strength, video.original) == (8, "")
