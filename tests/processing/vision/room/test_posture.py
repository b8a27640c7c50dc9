"""Lying, sitting and standing, from landmarks and from a box."""

import numpy as np
import pytest

from processing.vision.pose import landmarks
from processing.vision.pose.bends import Bends
from processing.vision.pose.box import Box
from processing.vision.room.posture import Posture, is_turned_away, posture_in, posture_of

from .figures import body, lying, sitting, standing

POSES = {
    "lying across the picture": (lying(), Posture.LYING),
    "lying with her feet to the camera": (standing(pitch=-30), Posture.LYING),
    "sitting with straight legs to the camera": (standing(pitch=-30, hip=80), Posture.SITTING),
    "sitting on the edge": (sitting(), Posture.SITTING),
    "sitting under a high camera": (standing(knee=60, hip=55), Posture.SITTING),
    "standing": (standing(), Posture.STANDING),
    "leaning away from the camera": (standing(pitch=-30, turned_away=True), Posture.STANDING),
    "bending with soft knees": (body((0, 0), trunk=(62, 0), thigh=(9, 50), shin=(0, 50), knee=45), Posture.BENDING),
    "with hidden legs": (standing(legs_seen=False), Posture.UPRIGHT),
}


@pytest.mark.parametrize("name", POSES)
def test_a_pose_has_its_posture(name):
    pose, posture = POSES[name]
    assert posture_of(pose) is posture


@pytest.mark.parametrize(
    ("width", "height", "posture"), [(200, 60, Posture.LYING), (50, 200, Posture.STANDING), (90, 120, Posture.UPRIGHT)]
)
def test_a_box_has_its_posture(width, height, posture):
    assert posture_in(Box(0, 0, width, height)) is posture


@pytest.mark.parametrize("turned_away", [True, False])
def test_the_shoulders_tell_which_way_she_faces(turned_away):
    assert is_turned_away(standing(turned_away=turned_away)) is turned_away


def test_the_bends_of_someone_who_sits_facing_the_camera():
    metres = np.zeros((landmarks.LANDMARK_COUNT, 3))
    metres[landmarks.SHOULDERS] = 0, -0.5, 0
    metres[landmarks.KNEES] = 0, 0, -0.5
    metres[landmarks.ANKLES] = 0, 0.5, -0.5
    assert Bends.of(metres) == pytest.approx((90, 90, -26.57), abs=0.01)
