"""A second opinion on a doubtful hand at the face, from MediaPipe's hand network.

That network overlooks many real hands, so it can confirm one but not rule one out.
"""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from ..tuning import TUNING
from .crops import Pyramid, Region
from .landmarks import VISIBILITY, VISIBLE, WHOLE_HANDS
from .models import bundled
from .networks import Body
from .runtime import Network
from .skeleton import is_at_face, is_seen

HAND_PIXELS = 224
HAND_VIEW = 0.9  # body sizes across, in which the hand is as large as the network expects


@cache
def _hand_network() -> Network:
    return Network.read(bundled("hand_landmark/hand_landmark_full.tflite"), outputs=(1,))


def with_confirmed_hands(body: Body, pyramid: Pyramid, size: float) -> Body:
    """The pose, with each hand at the face that the hand network sees marked as seen, whatever its sleeve hides."""
    points, certainty = body.points.copy(), body.certainty.copy()
    for hand in WHOLE_HANDS:
        is_doubtful = not is_seen(body, hand) or points[hand[0], VISIBILITY] < VISIBLE
        if is_doubtful and is_at_face(points, hand, size) and _is_hand(pyramid, points[hand], size):
            points[hand, VISIBILITY] = certainty[hand] = 1
    return replace(body, points=points, certainty=certainty)


def _is_hand(pyramid: Pyramid, hand: np.ndarray, size: float) -> bool:
    wrist, knuckles = hand[0, :2], hand[1:3, :2].mean(axis=0)
    across, down = (knuckles - wrist).tolist()
    region = Region(float(knuckles[0]), float(knuckles[1]), HAND_VIEW * size, math.atan2(across, -down))
    ((presence,),) = _hand_network()(pyramid.crop(region, HAND_PIXELS))
    return bool(presence >= TUNING.sure_score)
