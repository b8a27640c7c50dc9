"""The stable method's tracker, judged by the verdicts that it leads to."""

from itertools import islice

import cv2
import numpy as np
import pytest

from evaluation.demo.ward.scene import make_scene
from processing.vision.alarms.profiles import StableProfile
from processing.vision.methods import pose_for, rescore
from processing.vision.pipeline import Outputs, analyze
from processing.vision.pose.bed_region import BedRegion
from processing.vision.pose.track import Track
from processing.vision.video.picture import Picture
from processing.vision.video.reader import VideoReader
from processing.vision.video.writer import write_rgb
from tests import needs
from tests.clips import draw_clip

pytestmark = pytest.mark.slow

PLAIN = {"staff": "none", "light": "day", "bed_angle": 0, "fps": 12.5, "size": (640, 360), "duration": 5}


def summary(video, bed=None):
    return analyze(video, StableProfile(), Outputs(), pose=pose_for(StableProfile(), bed)).summary


def verdicts(found):
    return found["collision"]["verdict"], found["agitation"]["verdict"]


def filmed(folder, frames, rate=12.5):
    frames = [np.ascontiguousarray(frame) for frame in frames]
    write_rgb(folder / "a.mp4", frames, size=frames[0].shape[1::-1], rate=rate)
    return folder / "a.mp4"


@pytest.mark.parametrize(
    ("behaviour", "staff", "expected"),
    [
        ("calm", "interaction", ("quiet", "quiet")),
        ("restless", "presence", ("quiet", "alarm")),
        ("reaching", "presence", ("alarm", "quiet")),
        ("restless_reaching", "none", ("alarm", "alarm")),
        ("empty", "none", ("unobservable", "unobservable")),
        ("empty", "presence", ("unobservable", "unobservable")),
    ],
)
def test_only_the_patient_raises_alarms(behaviour, staff, expected, tmp_path):
    found = summary(draw_clip(tmp_path / "a.mp4", seed=5, behaviour=behaviour, staff=staff, duration=6))
    assert verdicts(found) == expected
    assert bool(found["staff"]) == (staff != "none")


@pytest.mark.parametrize(
    ("seed", "skin_tone"), [(143, 5), (107, 2)], ids=["the nurse has let go", "her arm is still there"]
)
def test_a_hand_that_was_lost_under_a_nurses_arm_is_found_at_the_mouth(seed, skin_tone, tmp_path):
    scene = make_scene(seed, behaviour="restless_reaching", staff="interaction", skin_tone=skin_tone)
    write_rgb(tmp_path / "a.mp4", scene.frames(), size=scene.size, rate=scene.fps)
    assert summary(tmp_path / "a.mp4")["collision"]["verdict"] == "alarm"


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame[:, ::-1],
        np.rot90,
        lambda frame: frame // 4,
        lambda frame: cv2.copyMakeBorder(frame, 300, 60, 560, 80, cv2.BORDER_REPLICATE),
    ],
    ids=["mirrored", "sideways", "dim", "far"],
)
def test_the_alarm_does_not_depend_on_the_camera(change, tmp_path):
    scene = make_scene(6, behaviour="reaching", **PLAIN)
    found = summary(filmed(tmp_path, map(change, scene.frames())))
    assert verdicts(found) == ("alarm", "quiet")
    assert found["collision"]["episodes"][0]["start"] == pytest.approx(scene.truth.collision[0][0], abs=0.5)


def test_a_hand_at_the_mouth_from_the_first_frame_alarms(tmp_path):
    scene = make_scene(6, behaviour="reaching", **PLAIN)
    still = scene.frame(round((scene.truth.collision[0][0] + 0.6) * scene.fps))
    assert summary(filmed(tmp_path, [still] * 25))["collision"]["episodes"][0]["start"] < 0.5


@pytest.fixture(scope="module")
def lights_off_then_dim(tmp_path_factory):
    frames = list(make_scene(7, behaviour="calm", **PLAIN).frames())
    dark = [frame * 0 for frame in frames[:10]]
    dim = [frame // 2 for frame in frames[20:]]
    return summary(filmed(tmp_path_factory.mktemp("lights"), frames[:20] + dark + dim))


def test_darkness_is_unobservable(lights_off_then_dim):
    assert lights_off_then_dim["unobserved"] == [{"start": 1.6, "end": 2.4, "reason": "too dark"}]


def test_a_switched_light_is_not_movement(lights_off_then_dim):
    assert verdicts(lights_off_then_dim) == ("quiet", "quiet")


@pytest.fixture(scope="module")
def two_beds(tmp_path_factory):
    """A calm patient on the left, and one who reaches on the right."""
    beds = [make_scene(8, behaviour=behaviour, **PLAIN).frames() for behaviour in ("calm", "reaching")]
    return filmed(tmp_path_factory.mktemp("beds"), map(np.hstack, zip(*beds, strict=True)))


@pytest.mark.parametrize(
    ("bed", "verdict"), [(BedRegion(0, 0, 0.5, 1), "quiet"), (BedRegion(0.5, 0, 1, 1), "alarm")], ids=["left", "right"]
)
def test_a_drawn_region_chooses_between_two_beds(bed, verdict, two_beds):
    assert summary(two_beds, bed)["collision"]["verdict"] == verdict


@pytest.mark.parametrize(("left", "verdict"), [(0, "quiet"), (640, "alarm")])
def test_the_scene_detectors_patient_box_seeds_the_search(left, verdict, two_beds):
    (box,) = (box for box in make_scene(8, behaviour="calm", **PLAIN).boxes(0) if box.label == "patient")
    pose = pose_for(StableProfile())
    pose.hint = cv2.boxPoints((box.centre, box.size, box.angle)) + np.array([left, 0])
    assert analyze(two_beds, StableProfile(), Outputs(), pose=pose).summary["collision"]["verdict"] == verdict


@pytest.mark.parametrize("first_frame", [0, 29, 31, 33, 39, 65])
def test_no_hand_is_imagined_on_the_tube_whichever_frame_comes_first(first_frame):
    """The patient's left hand stays out of the picture, and the right one passes far from the mouth."""
    tracker = pose_for(StableProfile())
    with VideoReader.from_file(needs.shared("clips/icu_flings_arm.mp4")) as reader:
        pictures = islice(reader, first_frame, None)
        observations = [tracker.observe(Picture(each.frame, each.time - first_frame / 25)) for each in pictures]
    track = Track(np.stack(observations), reader.source_size, reader.duration - first_frame / 25)
    assert verdicts(rescore(track, StableProfile())[1]) == ("quiet", "alarm")
