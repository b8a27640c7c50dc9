import pytest

from tests.processing.videos import sharpness, upload_and_process
from tests.processing.vision.video.test_faces import CLOSE_UP, changed

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_blurred_footage_is_taken_as_it_is(signed_in, calm_clip, media):
    video = upload_and_process(signed_in, calm_clip, footage="blurred")
    assert sharpness(media / str(video.clean)) > 0.8 * sharpness(calm_clip)
    assert video.awaits_sign_off


def test_real_footage_is_blurred_for_its_largest_face(signed_in, tmp_path):
    video = upload_and_process(signed_in, changed(tmp_path, CLOSE_UP), footage="real")
    assert video.blur_strength >= 4
