"""A second opinion on a hand at the face, from MediaPipe's hand network.

That network overlooks many real hands, so it can confirm one but not rule one out.
"""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from ..tuning import TUNING
from .crops import Pyramid, Region
from .hand_colour import HandColour
from .landmarks import ELBOWS, MOUTH_CORNERS, VISIBILITY, VISIBLE, WHOLE_HANDS
from .masking import PictureWithStaff
from .models import bundled
from .networks import Body
from .runtime import Network
from .skeleton import CONFIRMED, Skeleton, is_at_face, is_seen

HAND_PIXELS = 224
HAND_VIEW = 0.9  # body sizes across, in which the hand is as large as the network expects
AS_IN_A_POSE = [0, 17, 5, 2]  # its landmarks for the wrist and the knuckles of the little finger, index and thumb


@cache
def _hand_network() -> Network:
    return Network.read(bundled("hand_landmark_full.tflite"), outputs=(0, 1))


def with_confirmed_hands(body: Body, pyramid: Pyramid, size: float) -> Body:
    """The pose, with each hand at the face that the hand network sees marked as seen, whatever its sleeve hides."""
    for hand in WHOLE_HANDS:
        is_doubtful = not is_seen(body, hand) or body.points[hand[0], VISIBILITY] < VISIBLE
        if is_doubtful and is_at_face(body.points, hand, size):
            wrist, knuckles = body.points[hand[0], :2], body.points[hand[1:3], :2].mean(axis=0)
            if _hand_at(pyramid, knuckles, wrist, size) is not None:
                body = _with_hand(body, hand, body.points[hand, :2])
    return body


def with_hand_from_under(body: Body, patient: Skeleton, staff: PictureWithStaff, colour: HandColour) -> Body:
    """The pose, with a hand at the mouth that has come out from under a nurse's arm, which the pose network misses.

    It must be clear of the staff and of the patient's own colour. Hers must be plainly gone from where it was, or else
    all of theirs be seen.
    """
    size = patient.size
    mouth = body.points[MOUTH_CORNERS, :2].mean(axis=0)
    for side, hand in enumerate(WHOLE_HANDS):
        is_uncovered = not staff.covers(patient.points[hand]).all()
        is_gone = is_uncovered and colour.rules_out(side, patient.points, staff.whole, staff.gain)
        # Under a nurse's arm it is seen only in the paint, which is an old picture.
        is_in_view = is_seen(body, hand) and not staff.covers(body.points[hand]).any()
        if is_in_view or not (is_gone or staff.are_hands_seen or is_at_face(patient.points, hand, size)):
            continue
        elbow = body.points[ELBOWS[side], :2]
        towards_elbow = (elbow - mouth) / max(1, np.linalg.norm(elbow - mouth))
        places = _hand_at(staff.whole, mouth + towards_elbow * TUNING.jump * size, elbow, size)
        if places is not None and not staff.covers(places[1:3]).any():
            found = _with_hand(body, hand, places)
            if not colour.rules_out(side, found.points, staff.whole, staff.gain):
                return found
    return body


def _hand_at(pyramid: Pyramid, middle: np.ndarray, arm: np.ndarray, size: float) -> np.ndarray | None:
    """The landmarks of a hand at this place that points away from a point on its `arm`, or None if none is seen."""
    across, down = (middle - arm).tolist()
    region = Region(float(middle[0]), float(middle[1]), HAND_VIEW * size, math.atan2(across, -down))
    landmarks, (presence,) = _hand_network()(pyramid.crop(region, HAND_PIXELS))
    if presence < TUNING.hand_presence:
        return None
    return region.to_picture(landmarks.reshape(-1, 3)[AS_IN_A_POSE, :2] / HAND_PIXELS)


def _with_hand(body: Body, hand: list[int], places: np.ndarray) -> Body:
    points, certainty = body.points.copy(), body.certainty.copy()
    points[hand, :2] = places
    points[hand, VISIBILITY] = 1
    certainty[hand] = CONFIRMED
    return replace(body, points=points, certainty=certainty)
