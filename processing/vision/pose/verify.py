"""Telling a person from a fold in a blanket: a real pose stays the same when mirrored, turned or zoomed."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..tuning import TUNING
from .bends import Bends
from .crops import Pyramid, Region
from .landmarks import EARS, ELBOWS, FACE, HIPS, NOSE, SHOULDERS, span
from .networks import Body, estimate

SETTLING_ROUNDS = 3
# Further looks at the same region: turned (radians), zoomed (times) and mirrored.
OTHER_VIEWS = ((0, 1, True), (0.25, 0.92, False), (-0.25, 1.12, True))


@dataclass(frozen=True)
class CheckedBody(Body):
    """A pose that is the median of several views of one region, with how far they disagreed."""

    disagreement: np.ndarray  # for each landmark, in body sizes: how far the farthest view is from their median

    @property
    def is_person(self) -> bool:
        """Whether the views are sure that someone is there, and agree on the nose and shoulders."""
        return self.presence >= TUNING.found_presence and self.disagreement[[NOSE, *SHOULDERS]].max() <= TUNING.jump


def body_size(points: np.ndarray) -> float:
    """A shoulder width, in pixels. Turning can only shorten a part, so the largest of several estimates is taken."""
    flat = points[:, :2]
    trunk = np.linalg.norm(flat[SHOULDERS].mean(axis=0) - flat[HIPS].mean(axis=0))
    upper_arm = span(flat, SHOULDERS, ELBOWS).mean()
    return float(np.array([span(flat, *SHOULDERS), 0.68 * trunk, 1.1 * upper_arm, 1.8 * span(flat, *EARS), 1]).max())


def chest(points: np.ndarray) -> np.ndarray:
    """The point midway between the shoulders."""
    return points[SHOULDERS, :2].mean(axis=0)


def hips(points: np.ndarray) -> np.ndarray:
    """The point midway between the hips."""
    return points[HIPS, :2].mean(axis=0)


def heading(points: np.ndarray) -> float:
    """How far the trunk is turned clockwise from upright, in radians."""
    across, down = chest(points) - hips(points)
    return math.atan2(across, -down)


def cross_checked(pyramid: Pyramid, body: Body) -> CheckedBody:
    """Estimates the pose again in OTHER_VIEWS of its region, and returns what all the views come to."""
    region = body.region
    views = [
        replace(region, angle=region.angle + turn, side=region.side * zoom, mirrored=mirrored)
        for turn, zoom, mirrored in OTHER_VIEWS
    ]
    bodies = [body, *(estimate(pyramid, view) for view in views)]
    opinions = np.array([seen.points for seen in bodies])
    points = np.median(opinions, axis=0)
    disagreement = np.linalg.norm(opinions[..., :2] - points[:, :2], axis=-1).max(axis=0) / body_size(points)
    certainty = np.mean([seen.certainty for seen in bodies], axis=0)
    presence = float(np.mean([seen.presence for seen in bodies]))
    bends = Bends(*np.median([seen.bends for seen in bodies], axis=0).tolist())
    return CheckedBody(presence, points, certainty, region, bends, disagreement)


def person_in(pyramid: Pyramid, region: Region) -> CheckedBody | None:
    """The verified person in a region, or None.

    The region first settles on the body, under a rising demand for presence.
    """
    for least_presence in np.linspace(0.2, TUNING.found_presence, SETTLING_ROUNDS):
        body = estimate(pyramid, region)
        if body.presence < least_presence:
            return None
        region = body.region
    checked = cross_checked(pyramid, body)
    size = body_size(checked.points)
    # In a blurred room the network reads a whole bed as a body. Someone really that large would be clear.
    is_vague = checked.certainty[[*FACE, *SHOULDERS]].mean() < TUNING.clear_certainty
    is_phantom = size < TUNING.least_body_pixels or (is_vague and size > max(pyramid.size) / 10)
    return checked if checked.is_person and not is_phantom else None
