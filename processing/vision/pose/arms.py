"""Whose arm is it? Among staff the network often gives the patient a nurse's arm."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, tee

import numpy as np

from .crops import Region
from .hand_colour import HandColour
from .networks import CERTAIN, Body, estimate
from .skeleton import JUMP, Skeleton
from .visitors import Crowded

FOREARMS = ([13, 15, 17, 19, 21], [14, 16, 18, 20, 22])  # elbow, wrist and fingers


def is_foreign(colour: HandColour, side: int, points: np.ndarray, scene: Crowded) -> bool:
    """Whether the patient's hand is neither at `points` nor, for all we know, under a visitor there."""
    return all(colour.rules_out(side, points, pyramid, scene.gain) for pyramid in (scene.whole, scene.alone))


def with_own_arms(body: Body, region: Region, patient: Skeleton, colour: HandColour, scene: Crowded) -> Body:
    """Replaces each arm that may be a visitor's by the best other reading of it. A doubtful one gets certainty 0."""
    points, certainty = body.points.copy(), body.certainty.copy()
    readings = tee(_other_readings(body, region, scene), 2)  # Both arms share them, and each is made only when needed.
    for side, (arm, others) in enumerate(zip(FOREARMS, readings, strict=True)):
        if not scene.covers(body.points[arm]).any() and not is_foreign(colour, side, body.points, scene):
            continue
        wrist, alone = arm[1], next(others)
        # The paint is an old picture, which may show her arm where it no longer is.
        has_stayed = np.linalg.norm(alone.points[wrist, :2] - patient.points[wrist, :2]) < JUMP * patient.size
        is_real = has_stayed or not scene.covers(alone.points[arm[1:]]).all()
        if (
            is_real
            and alone.certainty[wrist] >= CERTAIN
            and not colour.rules_out(side, alone.points, scene.alone, scene.gain)
        ):
            points[arm], certainty[arm] = alone.points[arm], alone.certainty[arm]
            continue
        # It is not to be seen without the visitors, so it is under or beside one of their arms.
        own = (
            seen for seen in chain([body], others) if not colour.rules_out(side, seen.points, scene.whole, scene.gain)
        )
        certainty[arm] = 0
        if seen := next(own, None):
            points[arm] = seen.points[arm]
        else:
            points[arm], points[arm, 3] = patient.points[arm], 0
    return replace(body, points=points, certainty=certainty)


def _other_readings(body: Body, region: Region, scene: Crowded) -> Iterator[Body]:
    yield body if scene.alone is scene.whole else estimate(scene.alone, region)
    yield estimate(scene.whole, replace(region, mirrored=True))
    yield estimate(scene.whole, replace(region, side=0.75 * region.side))
