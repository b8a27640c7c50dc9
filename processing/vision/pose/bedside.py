"""Noticing who comes to the bed."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle

import numpy as np

from ..track import NOSE
from .change import Grey
from .crops import Pyramid
from .intrusions import EmptyRoom
from .search import TURNS, people_in
from .silhouette import outline
from .skeleton import Skeleton
from .verify import Agreed, body_size, chest
from .visitors import Visitors

OUTLINE_MARGIN = 0.5  # body sizes
MOST_VISITORS = 3
BEDSIDE = 5  # body sizes from the patient's chest
PERSON_AREA = 0.6  # square body sizes
EAGER_SECONDS, IDLE_SECONDS = 2.0, 0.7  # a new intrusion gets a look in every sample, an old one now and then
ENTRANCE_SECONDS = 120  # for this long after something came in, a person who turns up may be that something


class Bedside:
    def __init__(self) -> None:
        self.visitors = Visitors()
        self.has_staff = False
        self._room = EmptyRoom()
        self._outline: np.ndarray | None = None
        self._turns = cycle((0, *TURNS))
        self._clear_at = 0.0
        self._looked_at = self._entered_at = -math.inf

    def someone_came_in(self, time: float) -> bool:
        return time - self._entered_at < ENTRANCE_SECONDS

    def watch(
        self, time: float, pyramid: Pyramid, grey: Grey, patient: Skeleton | None, is_new: Callable[[np.ndarray], bool]
    ) -> Agreed | None:
        """Follows the known visitors, and returns anyone else who has turned up."""
        self.visitors.follow(time, pyramid, grey, patients_face=patient.points[NOSE, :2] if patient else None)
        small = grey.halved()
        own, others = np.zeros((2, *small.pixels.shape), np.uint8)
        if patient:
            outline(patient.points, own, scale=small.scale, margin=OUTLINE_MARGIN * patient.size)
        for visitor in self.visitors.present:
            points = visitor.body.points
            outline(points, others, scale=small.scale, margin=OUTLINE_MARGIN * body_size(points))
        lately_own = own if self._outline is None else own | self._outline
        self._outline = own
        intrusion = self._room.intrusion(time, small, patient=lately_own.view(bool), visitors=others.view(bool))

        places = [chest(visitor.body.points) for visitor in self.visitors.present]
        if intrusion and intrusion.is_at_edge:
            self._entered_at = time
            # Someone whose face the detector cannot see is still someone.
            if patient and intrusion.area > PERSON_AREA * patient.size**2:
                places.append(np.array([intrusion.around.x, intrusion.around.y]))
        self.has_staff = any(
            patient is None or np.linalg.norm(place - chest(patient.points)) < BEDSIDE * patient.size for place in places
        )
        if intrusion is None:
            self._clear_at = time
            if not self.visitors.present:
                self.visitors.remember_room(time, pyramid, grey)
            return None
        is_due = time - self._clear_at < EAGER_SECONDS or time - self._looked_at >= IDLE_SECONDS
        if not is_due or len(self.visitors.present) >= MOST_VISITORS:
            return None
        self._looked_at = time
        view = replace(intrusion.around, angle=next(self._turns))
        return next(people_in(pyramid, [view], is_new), None)
