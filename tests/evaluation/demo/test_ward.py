import math

import cv2
import numpy as np
import pytest

from evaluation.demo.ward import BEHAVIOURS, LIGHTS, SKIN_TONES, STAFF_MODES, make_scene

SMALL = (320, 180)
PLAIN = {"staff": "none", "light": "day", "bed_angle": 0}
SEEDED = ("behaviour", "staff", "skin_tone", "light", "bed_angle")


def shoulder_width(points):
    return math.dist(points["left_shoulder"], points["right_shoulder"])


def during(intervals, t, margin=0.0):
    return any(start - margin <= t <= end + margin for start, end in intervals)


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


@pytest.mark.parametrize(("name", "value"), list(zip(SEEDED, ("empty", "presence", 0, "night", 0), strict=True)))
def test_fixing_one_option_leaves_the_others(name, value):
    for seed in range(20):
        free, scene = make_scene(seed), make_scene(seed, **{name: value})
        for option in SEEDED:
            assert getattr(scene, option) == (value if option == name else getattr(free, option))


def test_seeds_cover_every_option_but_the_empty_bed():
    scenes = [make_scene(seed) for seed in range(150)]
    assert {scene.behaviour for scene in scenes} == set(BEHAVIOURS) - {"empty"}
    assert {scene.staff for scene in scenes} == set(STAFF_MODES)
    assert {scene.light for scene in scenes} == set(LIGHTS)
    assert {scene.skin_tone for scene in scenes} == set(range(6))
    assert {scene.truth.hand for scene in scenes} == {"left", "right", None}
    assert 5 < sum(abs(scene.bed_angle) > 80 for scene in scenes) < 45


@pytest.mark.parametrize("behaviour", BEHAVIOURS[:4])
def test_truth_agrees_with_the_movement(behaviour):
    for seed in range(25):
        scene = make_scene(seed, behaviour=behaviour)
        truth = scene.truth
        assert bool(truth.collision) == ("reaching" in behaviour)
        assert bool(truth.agitation) == ("restless" in behaviour)
        assert all(end - start >= 1 and start > 0.7 for start, end in truth.collision + truth.agitation)
        agitated_speeds = []
        for t in np.arange(0, 6, 0.05):
            now, then = scene.keypoints(t), scene.keypoints(t + 0.05)
            width = shoulder_width(now)
            speed = max(math.dist(now[hand], then[hand]) for hand in ("left_hand", "right_hand")) / width / 0.05
            if during(truth.agitation, t, 0.05):
                agitated_speeds.append(speed)
            else:
                assert speed < (2 if truth.collision else 0.1)
            for side in ("left", "right"):
                gap = math.dist(now[f"{side}_hand"], now["mouth"]) / width
                assert 0 < now[f"{side}_hand"][0] < 960
                assert 0 < now[f"{side}_hand"][1] < 540
                if side != truth.hand:
                    assert gap > 1.2
                elif during(truth.collision, t):
                    assert gap < 0.36
                else:
                    assert gap > 0.33
        assert not truth.agitation or np.mean(agitated_speeds) > 3


@pytest.mark.parametrize(("behaviour", "duration"), [("reaching", 3), ("restless_reaching", 4)])
def test_a_short_scene_still_holds_the_reach(behaviour, duration):
    for seed in range(20):
        [(start, end)] = make_scene(seed, behaviour=behaviour, duration=duration).truth.collision
        assert end - start >= 1


def test_visits_recur_and_leave_the_patient_alone():
    alone, visited = (make_scene(1, behaviour="reaching", staff=staff, duration=600) for staff in STAFF_MODES[::2])
    assert alone.truth.staff == []
    assert len(visited.truth.staff) >= 5
    assert visited.truth.collision == alone.truth.collision
    for t in range(0, 600, 3):
        assert visited.keypoints(t) == alone.keypoints(t)
        if not during(visited.truth.staff, t, 0.1) or during(visited.truth.staff, t, -0.3):
            assert any(box.label == "staff" for box in visited.boxes(t)) == during(visited.truth.staff, t)


@pytest.mark.parametrize("angle", [0, 30, -90])
def test_boxes_hold_the_people_as_drawn(angle):
    def scene(behaviour, staff):
        return make_scene(2, behaviour=behaviour, staff=staff, light="day", bed_angle=angle, size=SMALL)

    for label, shown, without in (
        ("staff", scene("calm", "interaction"), scene("calm", "none")),
        ("patient", scene("calm", "none"), scene("empty", "none")),
    ):
        changed = cv2.absdiff(shown.frame(75), without.frame(75)).max(axis=2) > 60
        [box] = [box for box in shown.boxes(3) if box.label == label]
        assert box.angle == pytest.approx(angle)
        assert changed.sum() > 300
        assert changed[box_mask(box, SMALL)].sum() > 0.95 * changed.sum()


def test_an_empty_bed_has_no_patient():
    scene = make_scene(5, behaviour="empty", **PLAIN)
    assert scene.keypoints(1) == {}
    assert {box.label for box in scene.boxes(1)} == {"bed", "devices"}
    assert (scene.truth.collision, scene.truth.agitation, scene.truth.hand) == ([], [], None)


@pytest.mark.parametrize(("tone", "size"), [(0, (640, 400)), (3, (1280, 720)), (5, (361, 641))])
def test_skin_lies_under_the_keypoints_at_any_size(tone, size):
    scene = make_scene(6, behaviour="restless", skin_tone=tone, size=size, **PLAIN)
    frame, points = scene.frame(75), scene.keypoints(3)
    assert (frame.shape, frame.dtype) == ((size[1], size[0], 3), np.uint8)
    assert points["left_shoulder"][0] > points["right_shoulder"][0]
    for name in ("left_wrist", "right_wrist", "left_elbow", "right_elbow"):
        x, y = points[name]
        assert frame[round(y), round(x)] == pytest.approx(SKIN_TONES[tone], abs=40)


def test_light():
    frames = {light: np.array(list(make_scene(7, light=light, size=SMALL, fps=5).frames())) for light in LIGHTS}
    levels = {light: clip.mean(axis=(1, 2, 3)) for light, clip in frames.items()}
    assert levels["dim"].max() < 0.7 * levels["day"].min()
    assert np.ptp(frames["night"], axis=3).max() == 0
    assert np.abs(np.diff(levels["changing"])).max() > 30
    assert np.abs(np.diff(levels["day"])).max() < 5


@pytest.mark.parametrize(
    "bad",
    [
        {"behaviour": "dancing"},
        {"staff": "many"},
        {"light": "disco"},
        {"skin_tone": 6},
        {"bed_angle": math.nan},
        {"duration": math.inf},
        {"fps": 0},
        {"size": (0, 100)},
        {"seed": -1},
    ],
)
def test_a_bad_option_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        make_scene(**{"seed": 0, **bad})


@pytest.mark.parametrize("index", [-1, 150])
def test_a_frame_outside_the_scene_is_refused(index):
    with pytest.raises(IndexError, match="150 frames"):
        make_scene(0).frame(index)


@pytest.mark.parametrize("tone", [0, 3, 5])
def test_mediapipe_follows_the_hand_to_the_mouth(tone):
    from mediapipe.python.solutions.pose import Pose

    scene = make_scene(tone, behaviour="reaching", skin_tone=tone, fps=5, **PLAIN)
    errors = []
    with Pose(model_complexity=1) as pose:
        for index, frame in enumerate(scene.frames()):
            landmarks = pose.process(frame).pose_landmarks.landmark
            points = scene.keypoints(index / scene.fps)
            wrist = landmarks[15 if scene.truth.hand == "left" else 16]
            error = math.dist((wrist.x * 960, wrist.y * 540), points[f"{scene.truth.hand}_wrist"])
            errors.append(error / shoulder_width(points))
    assert np.median(errors) < 0.15
    assert np.median(errors[-5:]) < 0.2


def test_a_covered_patient_shows_no_arms_but_keeps_a_box():
    plain, covered = (make_scene(1, behaviour="calm", size=SMALL, covered=on, **PLAIN) for on in (False, True))
    assert covered.boxes(0) == plain.boxes(0)
    places = [np.rint(plain.keypoints(0)[name][::-1]).astype(int) for name in ("left_elbow", "left_shoulder", "mouth")]
    spreads = [np.ptp([scene.frame(0)[tuple(at)] for at in places], axis=0).max() for scene in (plain, covered)]
    assert spreads[1] < 30 < spreads[0]


def test_glare_burns_out_part_of_the_picture():
    plain, glaring = (make_scene(1, size=SMALL, glare=on, **PLAIN).frame(0) for on in (False, True))
    assert (glaring >= plain).all()
    assert (glaring.min(axis=2) > 225).mean() > (plain.min(axis=2) > 225).mean() + 0.15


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
