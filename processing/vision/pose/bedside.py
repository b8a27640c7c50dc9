"""Noticing who comes to the bed."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle

import numpy as np

from .change import Thumbnail
from .crops import Pyramid
from .intrusions import EmptyRoom, Intrusion
from .landmarks import NOSE
from .search import TURNS, people_in
from .silhouette import outline
from .skeleton import Skeleton
from .verify import CheckedBody, body_size, chest, heading
from .visitors import Visitors

OUTLINE_MARGIN = 0.5  # body sizes
MOST_VISITORS = 3  # followed at once; each costs a run of the network
BEDSIDE = 5  # body sizes from the patient's chest
PERSON_AREA = 0.6  # square body sizes
EAGER_SECONDS, IDLE_SECONDS = 2.0, 0.7  # a new intrusion gets a look in every sample, an old one now and then
FACELESS_SECONDS = 2.0  # someone in whom the detector finds no face counts as staff for this long after moving
OPENING_SECONDS = 0.25  # whoever is already moving by then was there from the start
LINGER_SECONDS = 0.4  # staff still count as present for this long after a visitor was last at the bedside
SETTLING_SECONDS = 3.0  # after the patient has shifted, nothing counts as coming in for this long
ENTRANCE_SECONDS = 120  # for this long after something came in, a person who turns up may be that something


class Bedside:
    """Keeps track of the visitors, and of whether staff are at the bedside now (`has_staff`)."""

    def __init__(self) -> None:
        self.visitors = Visitors()
        self.has_staff = False
        self._room = EmptyRoom()
        self._outline: np.ndarray | None = None
        self._turns = cycle(TURNS)
        self._looks = cycle(range(3))
        self._clear_at = 0.0
        self._looked_at = self._entered_at = self._staff_until = -math.inf

    def someone_came_in(self, time: float) -> bool:
        """Whether something has moved in from the picture's edge in the last ENTRANCE_SECONDS."""
        return time - self._entered_at < ENTRANCE_SECONDS

    def watch(
        self,
        time: float,
        pyramid: Pyramid,
        thumbnail: Thumbnail,
        patient: Skeleton | None,
        is_new: Callable[[np.ndarray], bool],
    ) -> CheckedBody | None:
        """Follows the known visitors, and returns anyone else who has turned up."""
        self.visitors.follow(time, pyramid, thumbnail, patients_face=patient.points[NOSE, :2] if patient else None)
        intrusion = self._find_intrusion(time, thumbnail, patient)
        self._note_staff(time, intrusion, patient)
        if intrusion is None:
            self._clear_at = time
            if not self.visitors.present:
                self.visitors.remember_room(time, pyramid, thumbnail)
            return None
        is_due = time - self._clear_at < EAGER_SECONDS or time - self._looked_at >= IDLE_SECONDS
        if not is_due or len(self.visitors.present) >= MOST_VISITORS:
            return None
        self._looked_at = time
        # A visitor is upright, unless the camera is turned or overhead; then the patient's own turn is the best guess.
        turns = [0, heading(patient.points) if patient else 0, next(self._turns)]
        view = replace(intrusion.around, angle=turns[next(self._looks)])
        return next(people_in(pyramid, [view], is_new), None)

    def _find_intrusion(self, time: float, thumbnail: Thumbnail, patient: Skeleton | None) -> Intrusion | None:
        """The largest change in the room that neither the patient nor a known visitor explains."""
        coarse = thumbnail.halved()
        own, others = np.zeros((2, *coarse.planes.shape[1:]), np.uint8)
        if patient:
            outline(patient.points, own, scale=coarse.scale, margin=OUTLINE_MARGIN * patient.size)
        for visitor in self.visitors.present:
            points = visitor.body.points
            outline(points, others, scale=coarse.scale, margin=OUTLINE_MARGIN * body_size(points))
        lately_own = own if self._outline is None else own | self._outline
        self._outline = own
        return self._room.intrusion(time, coarse, patient=lately_own.view(bool), visitors=others.view(bool))

    def _note_staff(self, time: float, intrusion: Intrusion | None, patient: Skeleton | None) -> None:
        """Sets `has_staff` from the known visitors, and from anything of a person's size that is coming in."""
        # A patient who sits up or walks also moves the blanket, a shadow and the camera's exposure.
        if intrusion and intrusion.is_entering and not (patient and time - patient.shifted_at < SETTLING_SECONDS):
            if self._clear_at >= OPENING_SECONDS:
                self._entered_at = time
            place = np.array([intrusion.around.x, intrusion.around.y])
            if patient and intrusion.area > PERSON_AREA * patient.size**2 and _is_at_bedside(place, patient):
                self._staff_until = max(self._staff_until, time + FACELESS_SECONDS)
        if any(_is_at_bedside(chest(visitor.body.points), patient) for visitor in self.visitors.present):
            self._staff_until = max(self._staff_until, time + LINGER_SECONDS)
        self.has_staff = time < self._staff_until


def _is_at_bedside(place: np.ndarray, patient: Skeleton | None) -> bool:
    return patient is None or bool(np.linalg.norm(place - chest(patient.points)) < BEDSIDE * patient.size)
