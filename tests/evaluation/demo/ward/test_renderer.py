import math

import av
import cv2
import numpy as np
import pytest

from evaluation.demo.ward.palette import SKIN_TONES
from evaluation.demo.ward.scene import make_scene
from processing.vision.pose.graph import GraphPose
from processing.vision.pose.landmarks import SIDES, WRISTS
from processing.vision.video.picture import Picture

from .scenes import PLAIN, SMALL, shoulder_width


def box_mask(box, size):
    corners = cv2.boxPoints((box.centre, box.size, box.angle)).round().astype(np.int32)
    return cv2.fillPoly(np.zeros(size[::-1], np.uint8), [corners], 1).astype(bool)


def test_same_arguments_give_the_same_pixels_in_any_order():
    options = {"staff": "interaction", "light": "changing", "size": SMALL, "fps": 2}
    in_order = list(make_scene(3, **options).frames())
    again = make_scene(3, **options)
    assert len(in_order) == again.frame_count == 12
    for index in (11, 0, 5, 5):
        assert np.array_equal(again.frame(index), in_order[index])
    assert not np.array_equal(make_scene(4, **options).frame(0), in_order[0])


@pytest.mark.parametrize("angle", [0, 30, -90])
@pytest.mark.parametrize(
    ("label", "present", "absent"),
    [("staff", ("calm", "interaction"), ("calm", "none")), ("patient", ("calm", "none"), ("empty", "none"))],
    ids=["staff", "patient"],
)
def test_a_box_holds_its_person_as_drawn(label, present, absent, angle):
    shown, without = (
        make_scene(2, behaviour=behaviour, staff=staff, light="day", bed_angle=angle, size=SMALL)
        for behaviour, staff in (present, absent)
    )
    changed = cv2.absdiff(shown.frame(75), without.frame(75)).max(axis=2) > 60
    [box] = [box for box in shown.boxes(3) if box.label == label]
    assert box.angle == pytest.approx(angle)
    assert changed.sum() > 300
    assert changed[box_mask(box, SMALL)].sum() > 0.95 * changed.sum()


@pytest.mark.parametrize(("tone", "size"), [(0, (640, 400)), (3, (1280, 720)), (5, (361, 641))])
def test_skin_lies_under_the_keypoints_at_any_size(tone, size):
    scene = make_scene(6, behaviour="restless", skin_tone=tone, size=size, **PLAIN)
    frame, points = scene.frame(75), scene.keypoints(3)
    assert (frame.shape, frame.dtype) == ((size[1], size[0], 3), np.uint8)
    assert points["left_shoulder"][0] > points["right_shoulder"][0]
    for name in ("left_wrist", "right_wrist", "left_elbow", "right_elbow"):
        x, y = points[name]
        assert frame[round(y), round(x)].tolist() == pytest.approx(SKIN_TONES[tone], abs=40)


@pytest.mark.slow
@pytest.mark.parametrize("tone", [0, 3, 5])
def test_the_papers_estimator_follows_the_hand_to_the_mouth(tone):
    scene = make_scene(tone, behaviour="reaching", skin_tone=tone, fps=5, **PLAIN)
    graph = GraphPose()
    errors = []
    for index, frame in enumerate(scene.frames()):
        landmarks = graph.observe(Picture(av.VideoFrame.from_ndarray(frame, format="rgb24"), index / scene.fps))[
            "points"
        ]
        points = scene.keypoints(index / scene.fps)
        wrist = landmarks[WRISTS[SIDES.index(scene.truth.hand)], :2] * (960, 540)
        errors.append(math.dist(wrist, points[f"{scene.truth.hand}_wrist"]) / shoulder_width(points))
    assert np.median(errors) < 0.15
    assert np.median(errors[-5:]) < 0.2


def test_a_covered_patient_shows_no_arms_but_keeps_a_box():
    plain, covered = (make_scene(1, behaviour="calm", size=SMALL, covered=on, **PLAIN) for on in (False, True))
    assert covered.boxes(0) == plain.boxes(0)
    places = [np.rint(plain.keypoints(0)[name][::-1]).astype(int) for name in ("left_elbow", "left_shoulder", "mouth")]
    spreads = [np.ptp([scene.frame(0)[tuple(at)] for at in places], axis=0).max() for scene in (plain, covered)]
    assert spreads[1] < 30 < spreads[0]


def test_staff_can_wear_the_blankets_colour():
    options = PLAIN | {"staff": "presence", "size": SMALL}
    plain, matching = (make_scene(1, staff_like_blanket=on, **options) for on in (False, True))
    changed = (plain.frame(75) != matching.frame(75)).any(axis=2)
    nurse = box_mask(next(box for box in plain.boxes(3) if box.label == "staff"), SMALL)
    assert changed[nurse].mean() > 0.25 and changed[~nurse].mean() < 0.005
    blanket = np.median(make_scene(1, covered=True, **options).frame(0)[-60:, 130:190], axis=(0, 1))
    scrubs = [np.median(scene.frame(75)[changed], axis=0) for scene in (plain, matching)]
    distances = [np.abs(colour / colour.sum() - blanket / blanket.sum()).sum() for colour in scrubs]  # shade aside
    assert distances[1] < distances[0] / 2
