"""When and where to look for a patient who is not in sight."""

import math
from collections.abc import Callable
from itertools import cycle

import numpy as np

from .bed_region import BedRegion
from .crops import Pyramid, Region
from .landmarks import NOSE
from .search import TURNS, people_in, views_of
from .verify import CheckedBody, body_size, chest, person_in

EAGER_SECONDS = 1.5  # after the start or a loss, every sample gets a look
IDLE_SECONDS = 0.5  # between looks after that, which keeps an empty room cheap
FAIR_SIZE = 0.05  # of the searched area's width; a smaller person may be in the background, or a phantom
SMALLEST = 0.55  # of the largest person found; smaller ones are in the background
LYING_BONUS = 0.25  # picture widths nearer the middle that a person lying sideways is counted


class PatientFinder:
    """Searches the bed region for the patient: thoroughly at first, then one view at a time."""

    def __init__(self, bed: BedRegion, size: tuple[int, int]) -> None:
        self._views = views_of(bed, size)
        self._round = cycle(self._views)
        self._middle = np.add(bed[:2], bed[2:]) / 2 * size
        self._looked_at = -math.inf

    def look(
        self,
        pyramid: Pyramid,
        wanted: Callable[[np.ndarray], bool],
        *,
        time: float,
        missing_since: float,
        last: Region | None,
        hint: np.ndarray | None,
    ) -> CheckedBody | None:
        """A person whose face is at a `wanted` place, or None if there is none or no look is due.

        `last` is where the patient was last seen, and `hint` is the corners of the scene detector's patient box.
        """
        is_first = self._looked_at == -math.inf
        if time - missing_since > EAGER_SECONDS and time - self._looked_at < IDLE_SECONDS:
            return None
        self._looked_at = time
        if hint is not None and (person := next(people_in(pyramid, _views_around(hint), wanted), None)):
            return person
        if is_first:
            return self._first_look(pyramid, wanted)
        if last and (person := person_in(pyramid, last)) and wanted(person.points[NOSE, :2]):
            return person
        views = [last] if last else []
        views.append(next(self._round))
        return next(people_in(pyramid, views, wanted), None)

    def _first_look(self, pyramid: Pyramid, wanted: Callable[[np.ndarray], bool]) -> CheckedBody | None:
        """The person of a fair size who is nearest the bed's middle.

        Closer views are tried only until someone of that size has turned up.
        """
        everyone = list(people_in(pyramid, self._views[: len(TURNS)], wanted))
        closer = people_in(pyramid, self._views[len(TURNS) :], wanted)
        fair_size = FAIR_SIZE * self._views[0].side
        while all(body_size(person.points) < fair_size for person in everyone):
            person = next(closer, None)
            if person is None:
                break
            everyone.append(person)
        largest = max((body_size(person.points) for person in everyone), default=0)
        near = (person for person in everyone if body_size(person.points) >= SMALLEST * largest)
        return min(near, key=lambda person: self._distance_from_bed(person, pyramid), default=None)

    def _distance_from_bed(self, person: CheckedBody, pyramid: Pyramid) -> float:
        """How unlikely the person is to be the patient: the camera is aimed at the bed, and staff stand upright."""
        distance = float(np.linalg.norm(chest(person.points) - self._middle)) / max(pyramid.size)
        return distance - LYING_BONUS * abs(math.sin(person.region.angle))


def _views_around(corners: np.ndarray) -> list[Region]:
    """Views of a box in all four turns, since a box does not say at which side the head is."""
    x, y = corners.mean(axis=0)
    across, down = corners[1] - corners[0]
    side = 1.3 * float(np.linalg.norm(corners[2] - corners[0]))
    return [Region(float(x), float(y), side, math.atan2(down, across) + turn) for turn in TURNS]
