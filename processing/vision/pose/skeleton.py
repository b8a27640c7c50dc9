"""The patient's pose, in which a part moves only when the pixels say that it did."""

import math
from collections import deque
from statistics import median
from typing import NamedTuple

import numpy as np

from ..tuning import TUNING
from .change import Thumbnail
from .landmarks import (
    ELBOWS,
    FACE,
    FEET,
    HIPS,
    KNEES,
    LANDMARK_COUNT,
    MOUTH_CORNERS,
    SHOULDERS,
    VISIBILITY,
    WHOLE_HANDS,
)
from .networks import Body
from .verify import CheckedBody, body_size

# Each part's landmarks, with the half-width of the square that is watched around them, in body sizes.
PARTS: list[tuple[list[int], float]] = [
    (FACE, 0.35),
    *(([shoulder], 0.2) for shoulder in SHOULDERS),
    *((hand, 0.22) for hand in WHOLE_HANDS),
    *(([joint], 0.2) for joint in ELBOWS + HIPS + KNEES),
    *((foot, 0.22) for foot in FEET),
]
# Indices into PARTS, not landmark numbers.
HEAD = 0
UPPER_BODY = slice(0, 3)  # the head and the shoulders
HANDS = (3, 4)  # left, right
LOWER_BODY = range(7, len(PARTS))  # from the hips down

SEEN_HAND = 0.55  # mean certainty of its landmarks; guessed hands reach about 0.5, and seen ones mostly pass 0.6
SURE_VISIBILITY = 0.5  # below this, a part's place is a guess
SIZE_SAMPLES = 25  # estimates of the body size, of which the median is taken
MOTION_SECONDS = 0.35  # a part counts as in motion for this long after it was last placed
INSISTING_SAMPLES = 5  # in a row, after which a hand that leapt to the face among visitors is believed


class Sample(NamedTuple):
    """The thumbnails of one frame that is looked at."""

    whole: Thumbnail
    alone: Thumbnail  # with the visitors painted out; the same object when there are none


class Skeleton:
    """Where each part of the patient is held to be, and which landmarks `moved` in the last sample."""

    def __init__(self, person: CheckedBody, sample: Sample) -> None:
        self.points = person.points.copy()
        self.moved = np.zeros(LANDMARK_COUNT, bool)
        self._sizes = deque([body_size(person.points)], maxlen=SIZE_SAMPLES)
        self.size = self._sizes[0]  # pixels
        self._certainty = person.certainty.copy()
        self._placed_in = [sample] * len(PARTS)
        self._moved_at = [-math.inf] * len(PARTS)
        self._leaps = [0] * len(PARTS)  # samples in a row in which the network has had the part at the face
        for part, (landmarks, _) in list(enumerate(PARTS))[UPPER_BODY.stop :]:
            if person.disagreement[landmarks].max() > TUNING.jump or self._is_hand_guessed_at_face(person, part):
                self.points[landmarks, VISIBILITY] = 0

    def stirring(self, time: float, sample: Sample) -> list[bool]:
        """For each part, whether the pixels where it was last placed have changed since.

        A visitor who passes over a resting part does not stir it. A part in motion is followed under the visitor too.
        """
        self.moved = np.zeros(LANDMARK_COUNT, bool)
        return [
            self._change_at(self.points, part, sample) > TUNING.stir_share
            and (
                time - moved_at < MOTION_SECONDS
                or sample.alone is sample.whole
                or self._change_at(self.points, part, sample, alone=True) > TUNING.stir_share
            )
            for part, moved_at in enumerate(self._moved_at)
        ]

    def follow(self, time: float, body: Body, sample: Sample, stirring: list[bool], *, among_staff: bool) -> None:
        """Moves each part to where the network's new `body` has it, if the pixels bear that out."""
        for part, (landmarks, _) in enumerate(PARTS):
            stirred = stirring[part]
            to_face = self._is_hand_at_face(body.points, part)
            self._leaps[part] = self._leaps[part] + 1 if to_face and sample.alone is not sample.whole else 0
            if self._accepts(body, part, sample, stirred=stirred, to_face=to_face, among_staff=among_staff):
                self.moved[landmarks] = stirred and self._is_movement(body, part, must_be_seen=among_staff or (part in LOWER_BODY and not stirring[HEAD]))
                self.points[landmarks] = body.points[landmarks]
                self._placed_in[part] = sample
                self._moved_at[part] = time
                self._certainty[landmarks] = body.certainty[landmarks]
            elif stirred and self._change_at(self.points, part, sample) > TUNING.arrival_share:
                self.points[landmarks, VISIBILITY] = 0  # It has gone, but not to where the network says.
        self._resize(body)

    def correct(self, person: CheckedBody, sample: Sample, stirring: list[bool]) -> None:
        """Takes the still parts on which the network agrees with itself. This is not movement."""
        for part, (landmarks, _) in enumerate(PARTS):
            is_agreed = person.disagreement[landmarks].max() < TUNING.jump
            # No hand gets to the face without a pixel changing.
            if is_agreed and not stirring[part] and not self._is_hand_at_face(person.points, part):
                self.points[landmarks] = person.points[landmarks]
                self._placed_in[part] = sample
                self._certainty[landmarks] = person.certainty[landmarks]
        self._resize(person)

    def _accepts(
        self, body: Body, part: int, sample: Sample, *, stirred: bool, to_face: bool, among_staff: bool
    ) -> bool:
        """Whether to believe that a part is now where `body` has it."""
        landmarks, _ = PARTS[part]
        joint = landmarks[0]
        step = self._step(body, part)
        was_sure = self.points[joint, VISIBILITY] >= SURE_VISIBILITY
        if step < TUNING.jump and was_sure:
            return stirred
        if (step > TUNING.leap or not was_sure) and self._is_hand_guessed_at_face(body, part):
            return False  # It was neither seen on its way nor is it seen there.
        if among_staff:
            is_leap = to_face and step > TUNING.leap and self._leaps[part] < INSISTING_SAMPLES
            is_discovery = self._certainty[joint] < TUNING.seen_certainty <= body.certainty[joint] and not to_face
            if is_leap or not (stirred or is_discovery):
                # The patient's limb is still where it was, or was not seen on its way. This one is somebody else's.
                return False
            if part in HANDS and step > TUNING.jump and not to_face and body.certainty[joint] < TUNING.seen_certainty:
                return False  # A guess would pin the hand to a spot where nothing will ever change.
        needed = TUNING.stir_share if stirred and not to_face else TUNING.arrival_share
        return self._change_at(body.points, part, sample) > needed

    def _is_movement(self, body: Body, part: int, *, must_be_seen: bool) -> bool:
        """Whether a part's step is the patient's doing, rather than a new guess or a slip onto someone else."""
        landmarks, _ = PARTS[part]
        if part not in HANDS and self._step(body, part) > TUNING.leap:
            return False
        certainty = min(self._certainty[landmarks].max(), body.certainty[landmarks].max())
        return not must_be_seen or certainty >= TUNING.seen_certainty

    def _step(self, body: Body, part: int) -> float:
        """How far `body` has a part from where it is held to be, in body sizes."""
        landmarks, _ = PARTS[part]
        return float(np.linalg.norm((body.points[landmarks, :2] - self.points[landmarks, :2]).mean(axis=0))) / self.size

    def _is_hand_at_face(self, points: np.ndarray, part: int) -> bool:
        distance = np.linalg.norm(points[PARTS[part][0], :2].mean(axis=0) - points[MOUTH_CORNERS, :2].mean(axis=0))
        return part in HANDS and bool(distance < TUNING.near_face * self.size)

    def _is_hand_guessed_at_face(self, body: Body, part: int) -> bool:
        """Whether the part is a hand that `body` puts at the face without seeing it.

        The network likes to put a hand that it cannot see on the tube, but its heatmap then has no clear peak.
        """
        return self._is_hand_at_face(body.points, part) and bool(body.certainty[PARTS[part][0]].mean() < SEEN_HAND)

    def _resize(self, body: Body) -> None:
        self._sizes.append(body_size(body.points))
        self.size = median(self._sizes)

    def _change_at(self, points: np.ndarray, part: int, sample: Sample, *, alone: bool = False) -> float:
        """The share of the part's square around `points` that has changed since the part was last placed."""
        landmarks, radius = PARTS[part]
        earlier = self._placed_in[part]
        now, then = (sample.alone, earlier.alone) if alone else (sample.whole, earlier.whole)
        return now.changed_share(then, points[landmarks, :2].mean(axis=0), radius * self.size)
