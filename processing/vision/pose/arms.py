"""Telling the patient's arms from a nurse's. Among staff the network often gives the patient a nurse's arm."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, tee

import numpy as np

from ..tuning import TUNING
from .crops import Region
from .hand_colour import HandColour
from .landmarks import FOREARMS, LANDMARK_COUNT, VISIBILITY, WHOLE_HANDS, WRISTS
from .masking import PictureWithStaff
from .networks import Body, estimate
from .skeleton import Skeleton, is_at_face

NOT_FOREARMS = np.setdiff1d(range(LANDMARK_COUNT), FOREARMS)
CLOSER_VIEW = 0.75  # of the region's side


def is_foreign(colour: HandColour, side: int, points: np.ndarray, picture: PictureWithStaff) -> bool:
    """Whether the patient's hand is neither at `points` nor, for all we know, under a nurse there."""
    return all(colour.rules_out(side, points, pyramid, picture.gain) for pyramid in (picture.whole, picture.alone))


def with_own_arms(body: Body, region: Region, patient: Skeleton, colour: HandColour, picture: PictureWithStaff) -> Body:
    """Replaces each arm that may be a nurse's by the best other reading of it. What is doubtful gets certainty 0."""
    points, certainty = body.points.copy(), body.certainty.copy()
    certainty[NOT_FOREARMS] *= ~picture.covers(points[NOT_FOREARMS])
    # Both arms share them, and each is made only when needed.
    readings = tee(_other_readings(body, region, picture), len(FOREARMS))
    for side, (arm, others) in enumerate(zip(FOREARMS, readings, strict=True)):
        if not picture.covers(body.points[arm]).any() and not is_foreign(colour, side, body.points, picture):
            continue
        wrist = WRISTS[side]
        alone = next(others)
        # The paint is an old picture, which may show the patient's arm where it no longer is.
        has_stayed = np.linalg.norm(alone.points[wrist, :2] - patient.points[wrist, :2]) < TUNING.jump * patient.size
        is_real = has_stayed or not picture.covers(alone.points[WHOLE_HANDS[side]]).all()
        if (
            is_real
            and alone.certainty[wrist] >= TUNING.seen_certainty
            and not colour.rules_out(side, alone.points, picture.alone, picture.gain)
        ):
            points[arm], certainty[arm] = alone.points[arm], alone.certainty[arm]
            continue
        # It is not to be seen without the staff, so it is under or beside one of their arms.
        own = (
            seen
            for seen in chain([body], others)
            if not colour.rules_out(side, seen.points, picture.whole, picture.gain)
        )
        certainty[arm] = 0
        if seen := next(own, None):
            points[arm] = seen.points[arm]
            if not is_at_face(seen.points, WHOLE_HANDS[side], patient.size):  # Nurses' hands go there too.
                certainty[arm] = seen.certainty[arm] * ~picture.covers(seen.points[arm])
        else:
            points[arm] = patient.points[arm]
            points[arm, VISIBILITY] = 0
    return replace(body, points=points, certainty=certainty)


def _other_readings(body: Body, region: Region, picture: PictureWithStaff) -> Iterator[Body]:
    """The pose estimated again: with the staff painted out, then mirrored, then from closer."""
    yield estimate(picture.alone, region)
    yield estimate(picture.whole, replace(region, mirrored=True))
    yield estimate(picture.whole, replace(region, side=CLOSER_VIEW * region.side))
