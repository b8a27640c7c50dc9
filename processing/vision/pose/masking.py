"""Painting staff out of the picture. The landmark network follows one person, and borrows the limbs of others."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from ..tuning import TUNING
from ..video.picture import YUV_BLACK
from .box import Box
from .crops import Pyramid
from .landmarks import ANKLES, ARMS, FACE, HIPS, KNEES, SHOULDERS
from .verify import body_size

MASK_SCALE = 0.5  # that of the U and V planes
TRUNK = [*FACE, *SHOULDERS, *HIPS, *KNEES]
SHINS = [list(side) for side in zip(KNEES, ANKLES, strict=True)]
FINGER_REACH = 0.8  # fingertips lie this many wrist-to-knuckle lengths past the knuckles
LIMB_WIDTH = 0.45  # body sizes

Figure = np.ndarray | Box  # someone's landmarks or, without them, her box


@dataclass(frozen=True)
class PictureWithStaff:
    """One picture, with and without its staff."""

    whole: Pyramid
    alone: Pyramid
    mask: np.ndarray  # where the staff are, at MASK_SCALE
    gain: float  # corrects for the room's light
    are_hands_seen: bool = False  # all of the staff's, so that any other hand is the patient's

    def covers(self, points: np.ndarray) -> np.ndarray:
        """For each point, whether staff are in front of it."""
        last_pixel = np.array(self.mask.shape[::-1]) - 1
        x, y = np.clip(np.rint(points[:, :2] * MASK_SCALE).astype(int), 0, last_pixel).T
        return self.mask[y, x].view(bool)


class Backdrop:
    """A picture of the room as it last looked where no staff stood, to paint them out with."""

    def __init__(self) -> None:
        self._planes: list[np.ndarray] = []
        self._gain = 1.0
        self._lately: deque[tuple[float, Figure]] = deque()

    def remember(self, pyramid: Pyramid, gain: float, *, apart_from: list[Box]) -> None:
        """Takes this picture as the room, and keeps the earlier one in the boxes that staff are in."""
        planes = [plane.copy() for plane in pyramid.planes]
        if self._planes and apart_from:
            mask = np.zeros(planes[1].shape, np.uint8)
            for box in apart_from:
                _draw(box, mask)
            planes = self._painted(pyramid, gain, mask)
        self._planes = planes
        self._gain = gain

    def painted_out(self, time: float, pyramid: Pyramid, gain: float, staff: list[Figure]) -> PictureWithStaff:
        """The picture, with a copy in which the remembered room, in the present light, replaces the staff."""
        # Their own poses flicker too, so the recent ones count together.
        self._lately.extend((time, figure) for figure in staff)
        while time - self._lately[0][0] > TUNING.lost_seconds:
            self._lately.popleft()
        mask = np.zeros(pyramid.planes[1].shape, np.uint8)
        for _, figure in self._lately:
            _draw(figure, mask)
        return PictureWithStaff(pyramid, Pyramid(self._painted(pyramid, gain, mask)), mask, gain)

    def _painted(self, pyramid: Pyramid, gain: float, mask: np.ndarray) -> list[np.ndarray]:
        masks = cv2.resize(mask, pyramid.size, interpolation=cv2.INTER_NEAREST), mask, mask
        relight = self._gain / gain
        return [
            cv2.copyTo(cv2.addWeighted(room, relight, room, 0, black * (1 - relight)), where, plane.copy())
            for plane, room, black, where in zip(pyramid.planes, self._planes, YUV_BLACK, masks, strict=True)
        ]


def _draw(figure: Figure, mask: np.ndarray) -> None:
    """Fills a box, or a pose's trunk and limbs but not the space between them."""
    if isinstance(figure, Box):
        mask[figure.window(MASK_SCALE)] = 1
        return
    points = figure[:, :2] * MASK_SCALE
    width = math.ceil(LIMB_WIDTH * body_size(points))
    trunk = cv2.convexHull(np.rint(points[TRUNK]).astype(np.int32))
    cv2.fillConvexPoly(mask, trunk, [1])
    cv2.polylines(mask, [trunk], True, [1], width)
    arms = [np.vstack([arm, arm[-1] + FINGER_REACH * (arm[-1] - arm[-2])]) for arm in points[ARMS]]
    for limb in (*arms, *points[SHINS]):
        cv2.polylines(mask, [np.rint(limb).astype(np.int32)], False, [1], width)
