"""The patient's pose, in which a part moves only when the pixels say that it did."""

from collections import deque
from statistics import median

import numpy as np

from ..track import LANDMARK_COUNT, MOUTH_CORNERS
from .change import Grey
from .networks import Body
from .verify import Agreed, body_size

# Each part's landmarks, with the half-width of the square that is watched around them, in body sizes.
PARTS: list[tuple[list[int], float]] = [
    (list(range(11)), 0.35),
    ([11], 0.2),
    ([12], 0.2),
    ([15, 17, 19, 21], 0.22),
    ([16, 18, 20, 22], 0.22),
    *(([joint], 0.2) for joint in (13, 14, 23, 24, 25, 26)),
    ([27, 29, 31], 0.22),
    ([28, 30, 32], 0.22),
]
HEAD, UPPER_BODY, HANDS = 0, slice(0, 3), (3, 4)  # indices into PARTS
STIR_SHARE = 0.04  # of a part's square, which must change for the part to have stirred
ARRIVAL_SHARE = 0.15  # and which must change where a part arrives after a jump
JUMP = 0.25  # body sizes; a longer step leaves the square that the part was in
NEAR_FACE = 1.0  # body sizes
SURE_VISIBILITY = 0.5
SIZE_SAMPLES = 25


class Skeleton:
    def __init__(self, person: Agreed, grey: Grey) -> None:
        self.points = person.points.copy()
        self.moved = np.zeros(LANDMARK_COUNT, bool)
        self._sizes = deque([body_size(person.points)], maxlen=SIZE_SAMPLES)
        self.size = self._sizes[0]  # pixels
        self._placed_in = [grey] * len(PARTS)  # the picture in which each part was last placed
        for landmarks, _ in PARTS[UPPER_BODY.stop :]:
            if person.disagreement[landmarks].max() > JUMP:
                self.points[landmarks, 3] = 0

    def stirring(self, grey: Grey) -> list[bool]:
        """For each part, whether the pixels where it was last placed have changed since."""
        self.moved = np.zeros(LANDMARK_COUNT, bool)
        return [self._change_at(self.points, part, grey) > STIR_SHARE for part in range(len(PARTS))]

    def follow(self, body: Body, grey: Grey, stirring: list[bool], *, among_staff: bool) -> None:
        for part, (landmarks, _) in enumerate(PARTS):
            step = np.linalg.norm((body.points[landmarks, :2] - self.points[landmarks, :2]).mean(axis=0)) / self.size
            stirred, was_sure = stirring[part], self.points[landmarks[0], 3] >= SURE_VISIBILITY
            if step < JUMP and was_sure:
                accepted = stirred
            else:
                # A limb that is still where it was has not gone anywhere: with staff about, the new one is theirs.
                may_have_left = stirred or not (among_staff and was_sure)
                accepted = may_have_left and self._change_at(body.points, part, grey) > ARRIVAL_SHARE
            if accepted:
                self.points[landmarks], self.moved[landmarks] = body.points[landmarks], stirred
                self._placed_in[part] = grey
            elif stirred and self._change_at(self.points, part, grey) > ARRIVAL_SHARE:
                self.points[landmarks, 3] = 0  # It has gone, but not to where the network says.
            if stirred and not accepted and (step < JUMP or not was_sure):
                self.points[landmarks, :3], self._placed_in[part] = body.points[landmarks, :3], grey
        self._resize(body)

    def correct(self, person: Agreed, grey: Grey, stirring: list[bool]) -> None:
        """Takes the still parts on which the network agrees with itself. This is not movement."""
        mouth = person.points[MOUTH_CORNERS, :2].mean(axis=0)
        for part, (landmarks, _) in enumerate(PARTS):
            # No hand gets to the face without a pixel changing.
            is_near_face = np.linalg.norm(person.points[landmarks, :2].mean(axis=0) - mouth) < NEAR_FACE * self.size
            if not stirring[part] and person.disagreement[landmarks].max() < JUMP and not (part in HANDS and is_near_face):
                self.points[landmarks], self._placed_in[part] = person.points[landmarks], grey
        self._resize(person)

    def _resize(self, body: Body) -> None:
        self._sizes.append(body_size(body.points))
        self.size = median(self._sizes)

    def _change_at(self, points: np.ndarray, part: int, grey: Grey) -> float:
        landmarks, radius = PARTS[part]
        return grey.changed_share(self._placed_in[part], points[landmarks, :2].mean(axis=0), radius * self.size)
