import json
import subprocess

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.demo.ward import make_scene
from processing.vision.video.blur import blurred
from processing.vision.video.motion import Segment, find_motion, merged
from processing.vision.video.reader import VideoReader
from processing.vision.video.writer import write_rgb
from tests import needs
from tests.clips import decoded, draw_clip, ffmpeg
from tests.live_site import AURA

VISITS = [(8, 18), (24, 44), (52, 68), (76, 86), (94, 118), (124, 134)]


@pytest.mark.parametrize(
    ("size", "strength", "radius"), [((640, 400), 1, 6), ((1280, 720), 1, 12), ((640, 400), 2, 12)]
)
def test_the_blur_is_ffmpegs_boxblur(size, strength, radius, tmp_path):
    clip = draw_clip(tmp_path / "a.mp4", size=size, duration=0.3)
    theirs = ffmpeg("-i", clip, "-vf", f"boxblur={radius}:1", "-frames:v", 1, "-f", "rawvideo", tmp_path / "a.yuv")
    with VideoReader.from_file(clip) as reader:
        ours = np.concatenate([plane.ravel() for plane in blurred(next(iter(reader)), strength).planes])
    print("PSNR", psnr := cv2.PSNR(ours, np.fromfile(theirs, np.uint8)))
    assert psnr > 40


def test_the_command_blurs_and_never_overwrites_its_input(tmp_path, calm_clip):
    subprocess.run([*AURA, "blur", calm_clip, "--out", tmp_path / "new/a.mp4"], check=True)
    sharp, soft = decoded(calm_clip), decoded(tmp_path / "new/a.mp4")
    assert len(soft) == len(sharp)
    assert cv2.Laplacian(soft[0][1], cv2.CV_32F).var() < cv2.Laplacian(sharp[0][1], cv2.CV_32F).var() / 20
    assert subprocess.run([*AURA, "blur", calm_clip, "--out", calm_clip], capture_output=True).returncode == 2


def test_all_six_visits_are_covered_and_the_empty_start_is_left_out(tmp_path):
    clip = needs.shared("clips/six_visits.mp4")
    command = [*AURA, "motion", clip, "--json", "--padding", "0", "--out", tmp_path]
    bare = [Segment(**segment) for segment in json.loads(subprocess.check_output(command))["segments"]]
    print(bare)
    assert bare[0].start > 5
    for segments, slack in ((bare, 2), (find_motion(clip, padding=10), 0)):
        assert all(
            any(start <= begins + slack and ends - slack <= end for start, end in segments) for begins, ends in VISITS
        )
    clips, source = [decoded(path) for path in sorted(tmp_path.iterdir())], dict(decoded(clip))
    assert [len(frames) / 10 for frames in clips] == pytest.approx([end - start for start, end in bare], abs=0.11)
    assert cv2.PSNR(clips[-1][0][1], source[min(source, key=lambda time: abs(time - bare[-1].start))]) > 35


@pytest.mark.parametrize("change", ["null", "noise=alls=20:allf=t"])
def test_a_still_patient_is_no_movement_with_or_without_noise(change, tmp_path):
    clip = ffmpeg(
        "-i", needs.shared("clips/still_patient_dim.mp4"), "-vf", change, "-preset", "ultrafast", tmp_path / "a.mp4"
    )
    assert find_motion(clip, padding=10) == []


def test_a_switched_lamp_is_no_movement(tmp_path):
    scene = make_scene(3, behaviour="empty", staff="none", light="changing", duration=30, fps=5, size=(480, 270))
    lamp = np.linspace(0.3, 1, 480)[:, None]
    frames = (
        (frame * lamp).astype(np.uint8) if index // 20 % 2 else frame for index, frame in enumerate(scene.frames())
    )
    write_rgb(tmp_path / "a.mp4", frames, size=scene.size, rate=scene.fps)
    assert find_motion(tmp_path / "a.mp4", padding=0) == []


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(1, 9))))
def test_merged_segments_cover_the_same_time_and_do_not_touch(pairs):
    segments = sorted(Segment(start, start + length) for start, length in pairs)
    joined = merged(segments, gap=0)
    assert {second for each in joined for second in range(*each)} == {
        second for each in segments for second in range(*each)
    }
    assert all(one.end < other.start for one, other in zip(joined, joined[1:], strict=False))  # noqa: RUF007
