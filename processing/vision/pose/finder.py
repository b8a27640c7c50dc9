"""When and where to look for a patient who is not in sight."""

import math
from collections.abc import Callable
from itertools import cycle, islice

import numpy as np

from .bed_region import BedRegion
from .crops import Pyramid, Region
from .search import TURNS, people_in, views_of
from .verify import Agreed, body_size, chest, person_in

EAGER_SECONDS = 1.5  # after the start or a loss, every sample gets a look
IDLE_SECONDS = 0.5  # between looks after that, which keeps an empty room cheap
FAIR_SIZE = 0.05  # of the searched area's width; a smaller person may be in the background, or a phantom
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
        hint: np.ndarray | None,
    ) -> Agreed | None:
        """`hint` is the corners of the scene detector's patient box."""
        is_first = self._looked_at == -math.inf
        if time - missing_since > EAGER_SECONDS and time - self._looked_at < IDLE_SECONDS:
            return None
        self._looked_at = time
        if hint is not None and (person := next(people_in(pyramid, _views_around(hint), wanted), None)):
            return person
        if is_first:
            return self._first_look(pyramid, wanted)
        if last and (person := person_in(pyramid, last)) and wanted(person.points[0, :2]):
            return person
        return next(people_in(pyramid, [*([last] if last else []), *islice(self._round, 1)], wanted), None)

    def _first_look(self, pyramid: Pyramid, wanted: Callable[[np.ndarray], bool]) -> Agreed | None:
        """Everyone in the widest views, then closer ones until someone of a fair size has turned up."""
        everyone = list(people_in(pyramid, self._views[: len(TURNS)], wanted))
        closer = people_in(pyramid, self._views[len(TURNS) :], wanted)
        fair_size = FAIR_SIZE * self._views[0].side
        while all(body_size(person.points) < fair_size for person in everyone) and (person := next(closer, None)):
            everyone.append(person)
        largest = max((body_size(person.points) for person in everyone), default=0)
        near = (person for person in everyone if body_size(person.points) >= SMALLEST * largest)
        return min(near, key=lambda person: self._distance_from_bed(person, pyramid), default=None)

    def _distance_from_bed(self, person: Agreed, pyramid: Pyramid) -> float:
        """The camera is aimed at the bed, and staff stand upright."""
        distance = float(np.linalg.norm(chest(person.points) - self._middle)) / max(pyramid.size)
        return distance - LYING_BONUS * abs(math.sin(person.region.angle))


def _views_around(corners: np.ndarray) -> list[Region]:
    """A box does not say at which side the head is."""
    (x, y), (across, down) = corners.mean(axis=0), corners[1] - corners[0]
    side = 1.3 * float(np.linalg.norm(corners[2] - corners[0]))
    return [Region(float(x), float(y), side, math.atan2(down, across) + turn) for turn in TURNS]
