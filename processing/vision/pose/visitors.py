"""People other than the patient. The network follows one person and borrows the limbs of others, so each visitor
is followed on her own and painted out of the picture that the patient's pose is taken from."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from .change import Small
from .crops import YUV_BLACK, Pyramid
from .landmarks import NOSE
from .networks import Body, estimate
from .silhouette import silhouette
from .verify import body_size, chest

MIN_PRESENCE = 0.4
GONE_SECONDS = 0.6
STILL_SHARE = 0.002  # of the square around her; with less change her pose is not estimated again
MEMORY_SECONDS = 0.4  # a visitor's own pose flickers too, so her recent poses count together
MASK_SCALE = 0.5  # that of the U and V planes
ROOM_SECONDS = 1.0  # between copies of the picture without visitors


@dataclass
class Visitor:
    body: Body
    placed_in: Small
    seen_at: float
    settled_at: float  # since when she has stayed near `spot`
    spot: np.ndarray

    def has_face_at(self, point: np.ndarray) -> bool:
        return bool(np.linalg.norm(point - self.body.points[NOSE, :2]) < 0.6 * body_size(self.body.points))


@dataclass(frozen=True)
class Crowded:
    """One picture, with and without its visitors."""

    whole: Pyramid
    alone: Pyramid  # the same object when no visitor could be painted out
    mask: np.ndarray
    gain: float

    def covers(self, points: np.ndarray) -> np.ndarray:
        x, y = np.clip(np.rint(points[:, :2] * MASK_SCALE).astype(int), 0, np.array(self.mask.shape[::-1]) - 1).T
        return self.mask[y, x].view(bool)


class Visitors:
    def __init__(self) -> None:
        self.present: list[Visitor] = []
        self._lately: deque[tuple[float, np.ndarray]] = deque()  # visitors' landmarks, each with its time
        self._room: list[np.ndarray] = []
        self._room_gain, self._room_at = 1.0, -math.inf

    def add(self, time: float, body: Body, small: Small) -> None:
        self.present.append(Visitor(body, small, time, time, chest(body.points)))

    def follow(self, time: float, pyramid: Pyramid, small: Small, *, patients_face: np.ndarray | None) -> None:
        for visitor in self.present:
            region = visitor.body.region
            if small.changed_share(visitor.placed_in, np.array([region.x, region.y]), region.side / 2) < STILL_SHARE:
                visitor.seen_at = time
                continue
            body = estimate(pyramid, region)
            size = body_size(body.points)
            is_patient = patients_face is not None and np.linalg.norm(body.points[NOSE, :2] - patients_face) < size / 3
            if body.presence >= MIN_PRESENCE and not is_patient:
                visitor.body, visitor.placed_in, visitor.seen_at = body, small, time
                if np.linalg.norm(chest(body.points) - visitor.spot) > size:
                    visitor.spot, visitor.settled_at = chest(body.points), time
        self.present = [visitor for visitor in self.present if time - visitor.seen_at <= GONE_SECONDS]
        self._lately.extend((time, visitor.body.points) for visitor in self.present)
        while self._lately and time - self._lately[0][0] > MEMORY_SECONDS:
            self._lately.popleft()

    def remember_room(self, time: float, pyramid: Pyramid, small: Small) -> None:
        if time - self._room_at >= ROOM_SECONDS:
            self._room, self._room_gain, self._room_at = [plane.copy() for plane in pyramid.planes], small.gain, time

    def painted_out(self, pyramid: Pyramid, small: Small) -> Crowded:
        mask = np.zeros(pyramid.planes[1].shape, np.uint8)
        if not self.present or not self._room:
            return Crowded(pyramid, pyramid, mask, small.gain)
        for _, points in self._lately:
            silhouette(points, mask, scale=MASK_SCALE)
        masks = cv2.resize(mask, pyramid.size, interpolation=cv2.INTER_NEAREST), mask, mask
        relight = self._room_gain / small.gain
        planes = [
            cv2.copyTo(cv2.addWeighted(room, relight, room, 0, black * (1 - relight)), where, plane.copy())
            for plane, room, black, where in zip(pyramid.planes, self._room, YUV_BLACK, masks, strict=True)
        ]
        return Crowded(pyramid, Pyramid(planes), mask, small.gain)
