import math

import numpy as np
import pytest

from evaluation.demo.ward.options import BEHAVIOURS
from evaluation.demo.ward.scene import make_scene

from .scenes import PLAIN, shoulder_width


def during(intervals, t, margin=0.0):
    return any(start - margin <= t <= end + margin for start, end in intervals)


@pytest.mark.slow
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


def long_scene(staff):
    return make_scene(1, behaviour="reaching", staff=staff, duration=600)


def test_visits_recur_only_in_a_scene_with_staff():
    assert long_scene("none").truth.staff == []
    assert len(long_scene("interaction").truth.staff) >= 5


def test_visits_do_not_change_what_the_patient_does():
    alone, visited = long_scene("none"), long_scene("interaction")
    assert visited.truth.collision == alone.truth.collision
    for t in range(0, 600, 3):
        assert visited.keypoints(t) == alone.keypoints(t)


def test_staff_have_a_box_just_while_they_visit():
    visited = long_scene("interaction")
    for t in range(0, 600, 3):
        if not during(visited.truth.staff, t, 0.1) or during(visited.truth.staff, t, -0.3):
            assert any(box.label == "staff" for box in visited.boxes(t)) == during(visited.truth.staff, t)


def test_an_empty_bed_has_no_patient():
    scene = make_scene(5, behaviour="empty", **PLAIN)
    assert scene.keypoints(1) == {}
    assert {box.label for box in scene.boxes(1)} == {"bed", "devices"}
    assert (scene.truth.collision, scene.truth.agitation, scene.truth.hand) == ([], [], None)


@pytest.mark.parametrize("index", [-1, 150])
def test_a_frame_outside_the_scene_is_refused(index):
    with pytest.raises(IndexError, match="150 frames"):
        make_scene(0).frame(index)
