import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from processing.vision.video.blur import STRONGEST, blur_radius, strength_for
from processing.vision.video.faces import largest_face
from tests import needs
from tests.clips import ffmpeg, noise_clip
from tests.live_site import AURA

CLOSE_UP = "crop=iw/3:ih/3:iw/3:ih/12,scale=640:480"


def changed(tmp_path, change):
    return ffmpeg("-i", needs.shared("clips/hand_to_mouth.mkv"), "-vf", change, tmp_path / "changed.mp4")


@given(st.floats(0, 0.5))
def test_a_face_spans_little_more_than_three_boxes_of_its_blur(share):
    box = 2 * blur_radius((1280, 720), strength_for(share)) + 1
    assert share * 1280 / box < 3.4


def test_a_face_that_fills_the_picture_gets_the_strongest_blur():
    assert strength_for(1) == STRONGEST


@pytest.mark.slow
def test_a_video_without_a_face_gets_the_weakest_blur(tmp_path):
    assert strength_for(largest_face(noise_clip(tmp_path / "a.mp4"))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("turn", ["null", "transpose=1", "hflip,vflip"])
def test_a_close_up_is_found_any_way_round(tmp_path, turn):
    usual = largest_face(needs.shared("clips/hand_to_mouth.mkv"))
    assert largest_face(changed(tmp_path, f"{CLOSE_UP},{turn}")) == pytest.approx(3 * usual, rel=0.25)


@pytest.mark.slow
def test_the_command_blurs_for_a_close_up_that_comes_late(tmp_path):
    clip = changed(tmp_path, f"{CLOSE_UP},tpad=start_duration=20:color=gray")
    said = subprocess.check_output([*AURA, "blur", clip, "--out", tmp_path / "a.mp4"], text=True)
    assert float(said.split()[3].rstrip(".")) >= 4


@pytest.mark.slow
@pytest.mark.parametrize("name", ["drinks_then_falls.mp4", "empty_bed.mp4", "six_visits.mp4"])
def test_a_whole_room_is_not_taken_for_a_close_up(name):
    assert strength_for(largest_face(needs.shared(f"clips/{name}"))) <= 2
