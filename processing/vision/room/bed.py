"""Where the bed is, from evidence gathered over time."""

import math
from dataclasses import dataclass

import numpy as np

from ..pose.box import Box
from ..tuning import TUNING
from .objects import Guess, uncut

NOWHERE = Box(math.nan, math.nan, math.nan, math.nan)


@dataclass
class _Place:
    """Somewhere that the detector has seen a bed."""

    box: Box
    evidence: float = 0
    weight: float = 0  # of `box`, against the next guess

    def add(self, guess: Guess) -> None:
        weight = guess.score**4  # A sure guess has far truer edges than several doubtful ones.
        self.box = Box(*np.average([self.box, guess.box], axis=0, weights=[self.weight, weight]).tolist())
        self.evidence += guess.score
        self.weight += weight

    def fade(self) -> None:
        self.evidence *= TUNING.bed_memory
        self.weight *= TUNING.bed_memory


class Bed:
    """The bed's `box`: the drawn one, else the detected one, else where the patient was found lying, else NOWHERE."""

    def __init__(self, picture: Box, drawn: Box | None) -> None:
        self.box = drawn or NOWHERE
        self.is_drawn = drawn is not None
        self.is_seen = self.is_drawn  # rather than inferred
        self.drift = np.zeros(2)  # pixels that the camera's movements have shifted it by
        self._picture = picture
        self._uncut = uncut(picture)
        self._places: list[_Place] = []

    @property
    def is_known(self) -> bool:
        """Whether it has a box."""
        return self.box is not NOWHERE

    def consider(self, guesses: list[Guess], *, occupant: np.ndarray | None, is_new_view: bool) -> None:
        """Adds one survey's guesses. A place that does not hold the `occupant` needs twice the evidence.

        Of several beds, hers is preferred. An empty one that is no longer detected is forgotten, and so is an
        inferred one when the camera has moved.
        """
        if self.is_drawn:
            return
        if is_new_view and not self.is_seen:
            self.box = NOWHERE
        is_new_view = is_new_view and any(guess.score >= TUNING.bed_evidence for guess in guesses)
        remembered = [place for place in self._places if place.evidence > TUNING.least_bed_score]
        self._places = [] if is_new_view else remembered
        for place in self._places:
            place.fade()
        for guess in guesses:
            self._place_of(guess.box).add(guess)

        def is_occupied(place: _Place) -> bool:
            return occupant is not None and self._distance(occupant, place.box) < 1

        def is_likely(place: _Place) -> bool:
            needs_more = occupant is not None and not is_occupied(place) and not is_new_view
            return place.evidence >= TUNING.bed_evidence * (2 if needs_more else 1)

        def standing(place: _Place) -> tuple[bool, float]:
            return is_occupied(place), place.weight * math.sqrt(place.box.area)

        if best := max(filter(is_likely, self._places), key=standing, default=None):
            if is_new_view and self.is_seen:
                self.drift = self.drift + best.box.centre - self.box.centre
            self.box = best.box
            self.is_seen = True
        elif self.is_seen and not self._places and occupant is None:
            self.box = NOWHERE
            self.is_seen = False

    def infer(self, box: Box) -> None:
        """Takes this box, in which the patient lies, for the bed until one is seen."""
        if not self.is_known:
            self.box = box.within(self._picture)

    def is_cut_off_at(self, y: float) -> bool:
        """Whether both the bed and something this low in the picture pass its bottom."""
        return min(self.box.bottom, y) > self._uncut.bottom

    def distance(self, point: np.ndarray) -> float:
        """How far a point is from the middle of the mattress, where 1 is its edge.

        A bed that stands at an angle leaves the corners of its box to the floor, so that edge is an ellipse.
        """
        return self._distance(point, self.box)

    def _distance(self, point: np.ndarray, box: Box) -> float:
        across, down = (point - box.centre) / (box.width / 2, box.height / 2) + (0, TUNING.mattress)
        if down < 0:
            down /= TUNING.headroom
        # On a side where the picture cuts the bed off, it goes on.
        uncut = self._uncut
        if abs(across) > abs(down):
            is_cut_off = box.right > uncut.right if across > 0 else box.left < uncut.left
            return math.hypot(across / 2 if is_cut_off else across, down)
        is_cut_off = box.bottom > uncut.bottom if down > 0 else box.top < uncut.top
        return math.hypot(across, down / 2 if is_cut_off else down)

    def _place_of(self, box: Box) -> _Place:
        for place in self._places:
            if place.box.overlap(box) >= TUNING.same_bed:
                return place
        self._places.append(_Place(box))
        return self._places[-1]
