"""The patient's pose, in which a part moves only when the pixels say that it did."""

import math
from collections import deque
from dataclasses import dataclass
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
    VISIBLE,
    WHOLE_HANDS,
)
from .networks import Body
from .verify import CheckedBody, body_size

# Each part's landmarks, with the half-width of the square that it fills, in body sizes.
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

CONFIRMED = 1.0  # the certainty of a hand that the hand network has seen, which a heatmap's peak stays below


class Sample(NamedTuple):
    """The thumbnails of one frame that is looked at."""

    whole: Thumbnail
    alone: Thumbnail  # with the staff painted out; the same object when there are none

    @property
    def has_staff(self) -> bool:
        """Whether staff are near the patient."""
        return self.alone is not self.whole


@dataclass
class _History:
    """What is remembered of one part."""

    placed_in: Sample
    trusted_until: float  # A hand is believed without being seen until then.
    moved_at: float = -math.inf
    at_face_since: float = math.inf  # by the network, among staff


def is_at_face(points: np.ndarray, hand: list[int], size: float) -> bool:
    """Whether a hand's landmarks are near the mouth of a body of this size."""
    distance = np.linalg.norm(points[hand, :2].mean(axis=0) - points[MOUTH_CORNERS, :2].mean(axis=0))
    return bool(distance < TUNING.near_face * size)


def is_seen(body: Body, hand: list[int]) -> bool:
    """Whether the network sees a hand. It likes to put one that it cannot see on the tube, but with no clear peak."""
    return bool(body.certainty[hand].mean() >= TUNING.seen_certainty)


class Skeleton:
    """Where each part of the patient is held to be, and which landmarks `moved` in the last sample."""

    def __init__(self, person: CheckedBody, sample: Sample) -> None:
        self.points = person.points.copy()
        self.moved = np.zeros(LANDMARK_COUNT, bool)
        self._sizes = deque([body_size(person.points)], maxlen=TUNING.size_samples)
        self.size = self._sizes[0]  # pixels
        self._certainty = person.certainty.copy()
        self._history = [_History(sample, math.inf if is_seen(person, part) else -math.inf) for part, _ in PARTS]
        for landmarks, _ in PARTS[UPPER_BODY.stop :]:
            if person.disagreement[landmarks].max() > TUNING.jump:
                self.points[landmarks, VISIBILITY] = 0
        self._hide_imagined_hands(0)

    @property
    def has_hand_at_face(self) -> bool:
        """Whether a hand is believed to be there."""
        visible = (part for part in HANDS if self.points[PARTS[part][0][0], VISIBILITY] >= VISIBLE)
        return any(self._is_hand_at_face(self.points, part) for part in visible)

    def is_weighing_a_reach(self, time: float) -> bool:
        """Whether the network has just put a hand at the face among staff, which takes further looks to believe."""
        return any(0 <= time - self._history[part].at_face_since < 2 * TUNING.insisting_seconds for part in HANDS)

    def stirring(self, time: float, sample: Sample) -> list[bool]:
        """For each part, whether the pixels where it was last placed have changed since.

        A nurse who passes over a resting part does not stir it. A part in motion is followed under her too.
        """
        self.moved = np.zeros(LANDMARK_COUNT, bool)
        return [
            self._change_at(self.points, part, sample) > TUNING.stir_share
            and (
                time - history.moved_at < TUNING.lost_seconds
                or not sample.has_staff
                or self._change_at(self.points, part, sample, alone=True) > TUNING.stir_share
            )
            for part, history in enumerate(self._history)
        ]

    def follow(self, time: float, body: Body, sample: Sample, stirring: list[bool]) -> None:
        """Moves each part to where the network's new `body` has it, if the pixels bear that out."""
        # Hidden parts are guessed anew whenever something passes them, so they move only along with the head.
        is_head_moving = stirring[HEAD] and body.certainty[FACE].min() >= TUNING.seen_certainty / 2
        for part, (landmarks, _) in enumerate(PARTS):
            history, stirred = self._history[part], stirring[part]
            to_face = self._is_hand_at_face(body.points, part)
            history.at_face_since = min(history.at_face_since, time) if to_face and sample.has_staff else math.inf
            if self._accepts(time, body, part, sample, stirred=stirred, to_face=to_face):
                must_be_seen = (sample.has_staff or part in LOWER_BODY) and not is_head_moving
                self.moved[landmarks] = stirred and self._is_movement(body, part, must_be_seen=must_be_seen)
                self._place(time, body, part, sample)
                history.moved_at = time
            elif stirred and self._change_at(self.points, part, sample) > TUNING.arrival_share:
                self.points[landmarks, VISIBILITY] = 0  # It has gone, but not to where the network says.
        self._resize(body)
        self._hide_imagined_hands(time)

    def correct(self, time: float, person: CheckedBody, sample: Sample, stirring: list[bool]) -> None:
        """Takes the still parts on which the network agrees with itself. This is not movement."""
        for part, (landmarks, _) in enumerate(PARTS):
            is_agreed = person.disagreement[landmarks].max() < TUNING.jump
            # No hand gets to the face without a pixel changing.
            if is_agreed and not stirring[part] and not self._is_hand_at_face(person.points, part):
                self._place(time, person, part, sample)
        self._resize(person)

    def _place(self, time: float, body: Body, part: int, sample: Sample) -> None:
        landmarks, _ = PARTS[part]
        history = self._history[part]
        is_kept_at_face = time <= history.trusted_until and self._is_hand_at_face(body.points, part)
        if is_seen(body, landmarks) or is_kept_at_face or sample.has_staff:  # Among staff, its colour was checked.
            history.trusted_until = math.inf
        else:
            history.trusted_until = min(history.trusted_until, time + TUNING.first_check_seconds)
        history.placed_in = sample
        self.points[landmarks] = body.points[landmarks]
        self._certainty[landmarks] = body.certainty[landmarks]

    def _hide_imagined_hands(self, time: float) -> None:
        """Hides a hand at the face that was neither seen there nor followed there from where it was seen."""
        for part in HANDS:
            if time > self._history[part].trusted_until and self._is_hand_at_face(self.points, part):
                self.points[PARTS[part][0], VISIBILITY] = 0

    def _accepts(self, time: float, body: Body, part: int, sample: Sample, *, stirred: bool, to_face: bool) -> bool:
        """Whether to believe that a part is now where `body` has it."""
        landmarks, _ = PARTS[part]
        joint = landmarks[0]
        step = self._step(body, part)
        was_visible = self.points[joint, VISIBILITY] >= VISIBLE
        if step < TUNING.jump and was_visible:
            return stirred
        if (step > TUNING.leap or not was_visible) and to_face and not is_seen(body, landmarks):
            return False  # It was neither seen on its way nor is it seen there.
        has_left_face = stirred and not to_face and self._is_hand_at_face(self.points, part)
        if has_left_face and not sample.has_staff and is_seen(body, landmarks):
            return True  # Its new place may look just as it did before.
        if sample.has_staff:
            is_certain = body.certainty[joint] >= TUNING.seen_certainty
            has_insisted = time - self._history[part].at_face_since >= TUNING.insisting_seconds
            is_leap = to_face and step > TUNING.leap and not has_insisted
            is_discovery = is_certain and self._certainty[joint] < TUNING.seen_certainty and not to_face
            is_confirmed = body.certainty[joint] == CONFIRMED
            is_found_again = not was_visible and has_insisted and is_seen(body, landmarks)
            if is_leap or not (stirred or is_discovery or is_confirmed or is_found_again):
                # The patient's limb is still where it was, or was not seen on its way. This one is somebody else's.
                return False
            if part in HANDS and step > TUNING.jump and not to_face and not is_certain:
                return False  # A guess would pin the hand to a spot where nothing will ever change.
        needed = TUNING.stir_share if stirred and not to_face else TUNING.arrival_share
        return self._change_at(body.points, part, sample) > needed

    def _is_movement(self, body: Body, part: int, *, must_be_seen: bool) -> bool:
        """Whether a part's step is the patient's doing, rather than a new guess or a slip onto someone else."""
        landmarks, _ = PARTS[part]
        if part not in HANDS and self._step(body, part) > TUNING.leap:
            return False
        certainty = min(self._certainty[landmarks].max(), body.certainty[landmarks].max())
        return bool(certainty >= TUNING.seen_certainty if must_be_seen else certainty > 0)

    def _step(self, body: Body, part: int) -> float:
        """How far `body` has a part from where it is held to be, in body sizes."""
        landmarks, _ = PARTS[part]
        return float(np.linalg.norm((body.points[landmarks, :2] - self.points[landmarks, :2]).mean(axis=0))) / self.size

    def _is_hand_at_face(self, points: np.ndarray, part: int) -> bool:
        return part in HANDS and is_at_face(points, PARTS[part][0], self.size)

    def _resize(self, body: Body) -> None:
        self._sizes.append(body_size(body.points))
        self.size = median(self._sizes)

    def _change_at(self, points: np.ndarray, part: int, sample: Sample, *, alone: bool = False) -> float:
        """The share of the part's square around `points` that has changed since the part was last placed."""
        landmarks, radius = PARTS[part]
        earlier = self._history[part].placed_in
        now, then = (sample.alone, earlier.alone) if alone else (sample.whole, earlier.whole)
        return now.changed_share(then, points[landmarks, :2].mean(axis=0), radius * self.size)
