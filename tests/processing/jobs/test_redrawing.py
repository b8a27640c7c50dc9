import pytest

from processing.library.privacy import sign_off
from tests import factories
from tests.processing.videos import sharpness, upload_and_process

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_a_studys_run_gets_its_own_overlay_on_footage_that_is_blurred_anew(signed_in, researcher, reaching_clip, media):
    video = upload_and_process(signed_in, reaching_clip, footage="real", blur_strength=1)
    sign_off(by=researcher, video=video, watched=1)
    study = factories.make_study(researcher, [video])
    rated = study.clips.get().run
    before = sharpness(media / str(rated.overlay))
    video = upload_and_process(signed_in, reaching_clip, footage="real", blur_strength=5, profile="paper")
    assert (study.clips.get().run, video.awaits_sign_off) == (rated, True)
    assert sharpness(media / str(study.clips.get().run.overlay)) < before
    assert not (media / str(rated.overlay)).exists()
