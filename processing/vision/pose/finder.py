"""When and where to look for a patient who is not in sight."""

import math
from collections.abc import Callable
from itertools import cycle, islice

import numpy as np

from ..bed_region import BedRegion
from .crops import Pyramid, Region
from .search import TURNS, people_in, views_of
from .verify import Agreed, body_size, chest, person_in

EAGER_SECONDS = 1.5  # after the start or a loss, every sample gets a look
IDLE_SECONDS = 0.5  # between looks after that, which keeps an empty room cheap
SMALLEST = 0.55  # of the largest person found; smaller ones are in the background
LYING_BONUS = 0.25  # picture widths nearer the middle that a person lying sideways is counted


class Finder:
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
    ) -> Agreed | None:
        is_first = self._looked_at == -math.inf
        if time - missing_since > EAGER_SECONDS and time - self._looked_at < IDLE_SECONDS:
            return None
        self._looked_at = time
        if is_first:
            everyone = list(people_in(pyramid, self._views[: len(TURNS)], wanted))
            if everyone:
                least_size = SMALLEST * max(body_size(person.points) for person in everyone)
                near = (person for person in everyone if body_size(person.points) >= least_size)
                return min(near, key=lambda person: self._distance_from_bed(person, pyramid))
            return next(people_in(pyramid, self._views[len(TURNS) :], wanted), None)
        if last and (person := person_in(pyramid, last)) and wanted(person.points[0, :2]):
            return person
        return next(people_in(pyramid, [*([last] if last else []), *islice(self._round, 1)], wanted), None)

    def _distance_from_bed(self, person: Agreed, pyramid: Pyramid) -> float:
        """The camera is aimed at the bed, and staff stand upright."""
        distance = float(np.linalg.norm(chest(person.points) - self._middle)) / max(pyramid.size)
        return distance - LYING_BONUS * abs(math.sin(person.region.angle))
