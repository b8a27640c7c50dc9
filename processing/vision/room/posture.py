"""Whether someone lies, sits or stands."""

import math
from enum import Enum, auto

import numpy as np

from ..pose.box import Box
from ..pose.landmarks import ANKLES, HIPS, KNEES, SHOULDERS, VISIBILITY, VISIBLE
from ..pose.networks import Body
from ..pose.verify import body_size, heading
from ..tuning import TUNING


class Posture(Enum):
    """How someone is placed, as far as the picture shows."""

    LYING = auto()
    SITTING = auto()
    STANDING = auto()  # Seen from straight above, lying on one's back looks the same.
    BENDING = auto()  # over the bed, or sideways from its edge
    UPRIGHT = auto()  # with her legs out of sight


def posture_of(body: Body) -> Posture:
    """The posture of someone whose landmarks are known."""
    points, bends = body.points, body.bends
    are_legs_seen = points[KNEES, VISIBILITY].max() >= VISIBLE
    if are_legs_seen and bends.pitch < -TUNING.pitch_degrees and not is_turned_away(body):
        # Her feet point at the camera.
        return Posture.LYING if bends.hip < TUNING.straight_degrees else Posture.SITTING
    if are_legs_seen and bends.knee < TUNING.straight_degrees and _point_down(points, KNEES).any():
        return Posture.STANDING  # also when bent over the bed
    if abs(math.degrees(heading(points))) > TUNING.lying_degrees:
        return Posture.BENDING if are_legs_seen and _point_down(points, ANKLES).all() else Posture.LYING
    return Posture.SITTING if are_legs_seen else Posture.UPRIGHT


def posture_in(box: Box) -> Posture:
    """The posture of someone who is known only by her box."""
    if box.width > 1.2 * box.height:
        return Posture.LYING
    return Posture.STANDING if box.height > 2 * box.width else Posture.UPRIGHT


def is_seen_standing(body: Body | None) -> bool:
    """Whether she stands on legs that are seen, rather than guessed under covers."""
    if body is None or posture_of(body) is not Posture.STANDING:
        return False
    return bool(body.certainty[KNEES].mean() >= TUNING.seen_certainty)


def is_crouching(body: Body | None) -> bool:
    """Whether her knees are known to be bent further than sitting on a bed's edge bends them."""
    return body is not None and body.bends.knee > 3 * TUNING.straight_degrees


def is_turned_away(body: Body | None) -> bool:
    """Whether she is known to be upright with her back to the camera."""
    if body is None:
        return False
    left, right = body.points[SHOULDERS, 0]
    return bool(right - left > 2 * TUNING.jump * body_size(body.points))


def _point_down(points: np.ndarray, joints: list[int]) -> np.ndarray:
    """For each leg, whether the line from its hip to this joint runs straight down the picture."""
    across, down = (points[joints, :2] - points[HIPS, :2]).T
    return np.degrees(np.abs(np.arctan2(across, down))) < TUNING.straight_degrees
