import subprocess

import cv2
import numpy as np
import pytest

from processing.vision.video.blur import blurred
from processing.vision.video.reader import VideoReader
from tests.clips import decoded, draw_clip, ffmpeg
from tests.live_site import AURA

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("size", "strength", "radius"), [((640, 400), 1, 6), ((1280, 720), 1, 12), ((640, 400), 2, 12)]
)
def test_the_blur_is_ffmpegs_boxblur(size, strength, radius, tmp_path):
    clip = draw_clip(tmp_path / "a.mp4", size=size, duration=0.3)
    theirs = ffmpeg("-i", clip, "-vf", f"boxblur={radius}:1", "-frames:v", 1, "-f", "rawvideo", tmp_path / "a.yuv")
    with VideoReader.from_file(clip) as reader:
        ours = np.concatenate([plane.ravel() for plane in blurred(next(iter(reader)), strength).planes])
    assert cv2.PSNR(ours, np.fromfile(theirs, np.uint8)) > 40


def test_the_command_blurs_every_frame(tmp_path, calm_clip):
    subprocess.run([*AURA, "blur", calm_clip, "--out", tmp_path / "new/a.mp4"], check=True)
    sharp, soft = decoded(calm_clip), decoded(tmp_path / "new/a.mp4")
    assert len(soft) == len(sharp)
    assert cv2.Laplacian(soft[0][1], cv2.CV_32F).var() < cv2.Laplacian(sharp[0][1], cv2.CV_32F).var() / 20


def test_the_command_never_overwrites_its_input(calm_clip):
    before = calm_clip.read_bytes()
    assert subprocess.run([*AURA, "blur", calm_clip, "--out", calm_clip], capture_output=True).returncode == 2
    assert calm_clip.read_bytes() == before
