import json
import subprocess
from itertools import pairwise

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.demo.ward.scene import make_scene
from processing.vision.video.clock import WRAP_SECONDS
from processing.vision.video.motion import Segment, cut, find_motion, merged
from processing.vision.video.reader import VideoReader
from processing.vision.video.writer import write_rgb
from tests import needs
from tests.clips import decoded, ffmpeg, joined, restamped
from tests.live_site import AURA

from .recordings import PATTERN, counting, times

VISITS = [(8, 18), (24, 44), (52, 68), (76, 86), (94, 118), (124, 134)]


def clock_that_restarts(folder, first_offset):
    first = counting(folder / "1.ts", "-output_ts_offset", first_offset)
    return joined(folder / "a.ts", first, counting(folder / "2.ts", first=100))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "second_half"),
    [
        (lambda folder: clock_that_restarts(folder, 0), 100),
        (lambda folder: clock_that_restarts(folder, 20 * 3600), 100),
        (lambda folder: counting(folder / "a.ts", "-output_ts_offset", float(WRAP_SECONDS - 21), seconds=40), 0),
        (lambda folder: counting(folder / "a.264", seconds=40), 0),
        (lambda folder: counting(folder / "a.mp4", seconds=40), 0),
    ],
    ids=["restarts", "restarts after 20 hours", "wraps", "has no clock", "runs on"],
)
def test_a_recording_is_cut_at_the_right_frames_whatever_its_clock_does(make, second_half, tmp_path):
    recording = make(tmp_path)
    assert times(recording) == pytest.approx(np.arange(400) / 10, abs=1e-3)
    clips = {
        Segment(1, 2): tmp_path / "1.mp4",
        Segment(33, 35): tmp_path / "2.mp4",
        Segment(35, 36): tmp_path / "3.mp4",
    }
    assert list(cut(recording, clips)) == list(clips)
    expected = [range(10, 20), *((np.arange(*frames) + second_half) % 200 for frames in ((130, 150), (150, 160)))]
    for path, frames in zip(clips.values(), expected, strict=True):
        with VideoReader.from_file(path) as reader:
            assert [picture.planes[0].mean() - 20 for picture in reader] == pytest.approx(list(frames), abs=1.5)


@pytest.mark.slow
def test_a_dropout_is_in_no_clip(tmp_path):
    moving = ffmpeg(*PATTERN, "-vf", "scroll=h=0.002", "-bf", 0, tmp_path / "a.mp4")
    recording = restamped(moving, tmp_path / "b.mp4", lambda seconds: seconds + 600 * (seconds >= 1.5))
    assert np.ravel(find_motion(recording, padding=10)) == pytest.approx([0, 1.5, 601.5, 603], abs=0.2)


@pytest.mark.slow
def test_both_visits_are_cut_from_a_recording_whose_clock_restarts(tmp_path):
    recording = needs.shared("cameras/clock_restarts.ts")
    visits = [segment for segment in find_motion(recording, padding=0) if segment.end - segment.start > 2]
    assert np.ravel(visits) == pytest.approx([5, 17, 28, 41], abs=1.5)
    list(cut(recording, {visit: tmp_path / f"{number}.mp4" for number, visit in enumerate(visits)}))
    source = decoded(recording)
    for number, visit in enumerate(visits):
        assert cv2.PSNR(decoded(tmp_path / f"{number}.mp4")[20][1], source[round(visit.start * 10) + 20][1]) > 35


@pytest.fixture(scope="module")
def six_visits(tmp_path_factory):
    """The segments that `aura motion` finds without padding, and the folder of its clips."""
    folder = tmp_path_factory.mktemp("visits")
    command = [*AURA, "motion", needs.shared("clips/six_visits.mp4"), "--json", "--padding", "0", "--out", folder]
    return [Segment(**segment) for segment in json.loads(subprocess.check_output(command))["segments"]], folder


def missed_visits(segments, *, slack):
    return [
        (begins, ends)
        for begins, ends in VISITS
        if not any(start <= begins + slack and ends - slack <= end for start, end in segments)
    ]


@pytest.mark.slow
def test_the_empty_start_is_left_out(six_visits):
    segments, _ = six_visits
    assert segments[0].start > 5


@pytest.mark.slow
def test_all_six_visits_are_found_without_padding(six_visits):
    segments, _ = six_visits
    assert missed_visits(segments, slack=2) == []


@pytest.mark.slow
def test_padding_covers_all_six_visits_whole():
    assert missed_visits(find_motion(needs.shared("clips/six_visits.mp4"), padding=10), slack=0) == []


@pytest.mark.slow
def test_each_clip_shows_its_segment(six_visits):
    segments, folder = six_visits
    clips = [decoded(path) for path in sorted(folder.iterdir())]
    assert [len(frames) / 10 for frames in clips] == pytest.approx([end - start for start, end in segments], abs=0.11)
    source = dict(decoded(needs.shared("clips/six_visits.mp4")))
    nearest = min(source, key=lambda time: abs(time - segments[-1].start))
    assert cv2.PSNR(clips[-1][0][1], source[nearest]) > 35


@pytest.mark.slow
@pytest.mark.parametrize("change", ["null", "noise=alls=20:allf=t"])
def test_a_still_patient_is_no_movement_with_or_without_noise(change, tmp_path):
    clip = ffmpeg(
        "-i", needs.shared("clips/still_patient_dim.mp4"), "-vf", change, "-preset", "ultrafast", tmp_path / "a.mp4"
    )
    assert find_motion(clip, padding=10) == []


@pytest.mark.slow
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
    assert all(one.end < other.start for one, other in pairwise(joined))
