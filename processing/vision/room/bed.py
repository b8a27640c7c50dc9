"""Where the bed is, from evidence gathered over time."""

import math
from dataclasses import dataclass

import numpy as np

from ..pose.box import Box
from ..tuning import TUNING
from .objects import Guess

SAME_PLACE = 0.6  # intersection over union
FADING = 0.85  # of the evidence is kept from one survey to the next, since a bed can be moved
MATTRESS = -0.25  # half heights below the middle of a bed's box, whose lower part is its frame and legs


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


class Bed:
    """The bed's `box`: the drawn one, else the detected one, else where the patient was found lying, else None."""

    def __init__(self, picture: Box, drawn: Box | None) -> None:
        self.box = drawn
        self.is_drawn = drawn is not None
        self.is_seen = self.is_drawn  # rather than inferred
        self.drift = np.zeros(2)  # pixels that the camera's movements have shifted it by
        self._picture = picture
        self._inner = picture.padded(-0.02 * picture.length)  # A box that passes this is cut off by the picture.
        self._places: list[_Place] = []

    def consider(self, guesses: list[Guess], *, lying: list[Box], occupant: np.ndarray | None, is_new_view: bool) -> None:
        """Adds one survey's guesses. Of several beds, the one that holds the `occupant` is preferred."""
        if self.is_drawn:
            return
        is_new_view = is_new_view and any(guess.score >= TUNING.sure_score for guess in guesses)
        if is_new_view:
            self._places = []
        self._places = [place for place in self._places if place.evidence > TUNING.least_score / 3]
        for place in self._places:
            place.evidence *= FADING
            place.weight *= FADING
        for guess in guesses:
            is_too_short = any(guess.box.overlap(box) and guess.box.length < TUNING.same_person * box.length for box in lying)
            if guess.box.length >= TUNING.least_bed * self._picture.length and not is_too_short:
                self._place_of(guess.box).add(guess)

        def standing(place: _Place) -> tuple[bool, float]:
            is_occupied = occupant is not None and self.distance(occupant, place.box) < 1
            return is_occupied, place.weight * math.sqrt(place.box.area)

        likely = [place for place in self._places if place.evidence >= TUNING.bed_evidence]
        if likely:
            box = max(likely, key=standing).box
            if is_new_view and self.is_seen and self.box:
                self.drift = self.drift + box.centre - self.box.centre
            self.box = box
            self.is_seen = True

    @property
    def is_cut_off_below(self) -> bool:
        """Whether it reaches the bottom of the picture."""
        return self.box is not None and self.box.bottom > self._inner.bottom

    def infer(self, box: Box) -> None:
        """Takes this box, in which the patient lies, for the bed until one is seen."""
        self.box = self.box or box.within(self._picture)

    def offset(self, point: np.ndarray, box: Box | None = None) -> np.ndarray:
        """How far a point is from the middle of the mattress, across and down, in half widths and half heights."""
        box = box or self.box
        assert box
        return (point - box.centre) / (box.width / 2, box.height / 2) - (0, MATTRESS)

    def distance(self, point: np.ndarray, box: Box | None = None) -> float:
        """The length of a point's offset, which is about 1 at the mattress's edge.

        A bed that stands at an angle leaves the corners of its box to the floor, so that edge is an ellipse. On a side
        where the picture cuts the bed off, it may go on for any distance.
        """
        box = box or self.box
        assert box
        across, down = self.offset(point, box)
        inner = self._inner
        is_cut_across = box.right > inner.right if across > 0 else box.left < inner.left
        is_cut_down = box.bottom > inner.bottom if down > 0 else box.top < inner.top
        if down < 0:
            down *= 0.75  # Seen from a low camera, a patient lies on top of the bed's box.
        if is_cut_across and abs(across) > abs(down):
            across /= 2
        elif is_cut_down and abs(down) > abs(across):
            down /= 2
        return math.hypot(across, down)

    def _place_of(self, box: Box) -> _Place:
        for place in self._places:
            if place.box.overlap(box) >= SAME_PLACE:
                return place
        self._places.append(_Place(box))
        return self._places[-1]
