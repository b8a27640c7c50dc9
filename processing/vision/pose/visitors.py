"""People other than the patient. The network follows one person and borrows the limbs of others, so each visitor
is followed separately and painted out of the picture that the patient's pose is taken from."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from .change import Thumbnail
from .crops import YUV_BLACK, Pyramid
from .landmarks import NOSE
from .networks import Body, estimate
from .silhouette import silhouette
from .verify import body_size, chest

MIN_PRESENCE = 0.4
GONE_SECONDS = 0.6  # unseen for longer, a visitor has left
STILL_SHARE = 0.002  # of the square around a visitor; with less change the pose is not estimated again
MEMORY_SECONDS = 0.4  # a visitor's own pose flickers too, so the recent poses count together
MASK_SCALE = 0.5  # that of the U and V planes
ROOM_SECONDS = 1.0  # between copies of the picture without visitors


@dataclass
class Visitor:
    """One person other than the patient, as last seen."""

    body: Body
    placed_in: Thumbnail  # the sample in which `body` was estimated
    seen_at: float
    settled_at: float  # since when the visitor has stayed near `spot`
    spot: np.ndarray

    def has_face_at(self, point: np.ndarray) -> bool:
        """Whether a face at this point would be this visitor's."""
        return bool(np.linalg.norm(point - self.body.points[NOSE, :2]) < 0.6 * body_size(self.body.points))


@dataclass(frozen=True)
class PictureWithVisitors:
    """One picture, with and without its visitors."""

    whole: Pyramid
    alone: Pyramid  # the same object when no visitor could be painted out
    mask: np.ndarray  # where the visitors are, at MASK_SCALE
    gain: float  # corrects for the room's light

    def covers(self, points: np.ndarray) -> np.ndarray:
        """For each point, whether a visitor is in front of it."""
        last_pixel = np.array(self.mask.shape[::-1]) - 1
        x, y = np.clip(np.rint(points[:, :2] * MASK_SCALE).astype(int), 0, last_pixel).T
        return self.mask[y, x].view(bool)


class Visitors:
    """The visitors who are `present`, and a recent picture of the room without them."""

    def __init__(self) -> None:
        self.present: list[Visitor] = []
        self._lately: deque[tuple[float, np.ndarray]] = deque()  # visitors' landmarks, each with its time
        self._room: list[np.ndarray] = []
        self._room_gain = 1.0
        self._room_at = -math.inf

    def add(self, time: float, body: Body, thumbnail: Thumbnail) -> None:
        """Starts to follow a person who has just been found."""
        self.present.append(Visitor(body, thumbnail, time, time, chest(body.points)))

    def follow(self, time: float, pyramid: Pyramid, thumbnail: Thumbnail, *, patients_face: np.ndarray | None) -> None:
        """Updates the pose of each visitor who has moved, and drops those who have gone."""
        for visitor in self.present:
            region = visitor.body.region
            if (
                thumbnail.changed_share(visitor.placed_in, np.array([region.x, region.y]), region.side / 2)
                < STILL_SHARE
            ):
                visitor.seen_at = time
                continue
            body = estimate(pyramid, region)
            size = body_size(body.points)
            is_patient = patients_face is not None and np.linalg.norm(body.points[NOSE, :2] - patients_face) < size / 3
            if body.presence >= MIN_PRESENCE and not is_patient:
                visitor.body = body
                visitor.placed_in = thumbnail
                visitor.seen_at = time
                if np.linalg.norm(chest(body.points) - visitor.spot) > size:
                    visitor.spot = chest(body.points)
                    visitor.settled_at = time
        self.present = [visitor for visitor in self.present if time - visitor.seen_at <= GONE_SECONDS]
        self._lately.extend((time, visitor.body.points) for visitor in self.present)
        while self._lately and time - self._lately[0][0] > MEMORY_SECONDS:
            self._lately.popleft()

    def remember_room(self, time: float, pyramid: Pyramid, thumbnail: Thumbnail) -> None:
        """Keeps this picture, which must show no visitor, to paint with. It is copied only every ROOM_SECONDS."""
        if time - self._room_at >= ROOM_SECONDS:
            self._room = [plane.copy() for plane in pyramid.planes]
            self._room_gain = thumbnail.gain
            self._room_at = time

    def painted_out(self, pyramid: Pyramid, thumbnail: Thumbnail) -> PictureWithVisitors:
        """The picture, with a copy in which the remembered room, in the present light, replaces the visitors."""
        mask = np.zeros(pyramid.planes[1].shape, np.uint8)
        if not self.present or not self._room:
            return PictureWithVisitors(pyramid, pyramid, mask, thumbnail.gain)
        for _, points in self._lately:
            silhouette(points, mask, scale=MASK_SCALE)
        masks = cv2.resize(mask, pyramid.size, interpolation=cv2.INTER_NEAREST), mask, mask
        relight = self._room_gain / thumbnail.gain
        planes = [
            cv2.copyTo(cv2.addWeighted(room, relight, room, 0, black * (1 - relight)), where, plane.copy())
            for plane, room, black, where in zip(pyramid.planes, self._room, YUV_BLACK, masks, strict=True)
        ]
        return PictureWithVisitors(pyramid, Pyramid(planes), mask, thumbnail.gain)
