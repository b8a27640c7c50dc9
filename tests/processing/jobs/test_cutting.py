import pytest

from evaluation.demo.ward.scene import make_scene
from processing.vision.video.writer import write_rgb
from tests.processing.videos import files_in, upload_and_process

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_a_real_recording_becomes_blurred_clips_that_know_their_source(signed_in, tmp_path, media):
    scene = make_scene(4, behaviour="restless", staff="none", light="day", duration=5, fps=10, size=(480, 270))
    frames = list(scene.frames())
    write_rgb(tmp_path / "day.mp4", [frames[0]] * 100 + frames + [frames[-1]] * 100, size=scene.size, rate=10)
    recording = upload_and_process(signed_in, tmp_path / "day.mp4", footage="real", is_recording=True, padding=2)
    (clip,) = signed_in.get(f"/api/v1/videos/?source={recording.pk}").json()["results"]
    assert clip["offset"] == pytest.approx(10 + scene.truth.agitation[0][0] - 2, abs=0.8)
    assert (clip["agitation"], clip["awaits_sign_off"]) == ("alarm", True)
    assert files_in(media / "sharp") == set()
    assert "1 clip with movement" in signed_in.get(f"/library/{recording.pk}/").text
