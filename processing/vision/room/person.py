"""One person in the room, followed from frame to frame."""

import math

import numpy as np

from ..pose.box import Box
from ..pose.landmarks import NOSE
from ..pose.networks import Body, estimate
from ..pose.verify import body_size, chest, hips
from ..tuning import TUNING
from .posture import Posture, posture_in, posture_of
from .view import View

# Proportions of a body, in body sizes
SIZES_IN_A_BOX = 2.7  # the square root of her box's area
FLESH = 0.3  # from the landmarks to the outline
FACE = 0.6  # across


class Person:
    """Someone with a `box`, and with a `body` while her landmarks can be followed too."""

    def __init__(self, view: View, box: Box, body: Body | None) -> None:
        self.came_in = False  # She was not there when the video began.
        self.has_walked = False
        self.was_missed = False  # by the last survey, which gives her until the next
        self.claim = 0.0  # from 0 to 1: how much speaks for her being the patient
        self.settled_at = view.time  # since when she has stayed near one spot
        self.place(view, box, body)
        self.note_survey(view)
        self._spot = self.trunk_ends

    @property
    def has_arrived(self) -> bool:
        """Whether she came to her place on foot, rather than having been there all along."""
        return self.came_in or self.has_walked

    def place(self, view: View, box: Box, body: Body | None) -> None:
        """Takes her to be in this pose now or, without one, in this box."""
        self.body = body
        if body:
            self._had_pose = True
            self.box = box_of(body).within(view.pyramid.box)
            self.size = body_size(body.points)  # pixels
            self.centre = hips(body.points)
            self.posture = posture_of(body)
        else:
            self.box = box
            self.size = math.sqrt(box.area) / SIZES_IN_A_BOX
            self.centre = box.centre
            self.posture = posture_in(box)
        self.placed_in = view.coarse
        self.seen_at = view.time
        self.is_in_sight = True

    def lose_sight(self) -> None:
        """Keeps only where she last was."""
        self.body = None
        self.is_in_sight = False

    def note_survey(self, view: View) -> None:
        """Remembers her place and how it looks, to tell at the next survey whether she has left it."""
        self._surveyed_in = view.coarse
        self._surveyed_box = self.box
        self._had_pose = self.body is not None

    def note_movement(self, time: float) -> None:
        """Notes whether she has left the spot that she was in."""
        # Sitting up moves only the chest, and a new guess at covered hips only those.
        if self.steps_from(self._spot).min() > 1:
            self._spot = self.trunk_ends
            self.settled_at = time
            self.has_walked |= self.posture is not Posture.LYING

    def steps_from(self, trunk_ends: np.ndarray) -> np.ndarray:
        """How many steps her chest and her hips have each gone from where her `trunk_ends` were."""
        return np.linalg.norm(self.trunk_ends - trunk_ends, axis=1) / (TUNING.walking_step * self.size)

    def follow(self, view: View, others: list[Person]) -> None:
        """Estimates her pose again if she has stirred. If that fails twice running, she is left with only her box."""
        if not self.has_stirred(view):
            self.seen_at = view.time
            return
        if self.body is None:
            return
        body = estimate(view.pyramid, self.body.region)
        is_near = np.linalg.norm(chest(body.points) - chest(self.body.points)) < 2 * TUNING.leap * self.size
        is_another = any(other.has_face_at(body.points[NOSE, :2]) for other in others)
        if body.presence >= TUNING.kept_presence and is_near and not is_another:
            self.place(view, self.box, body)
        elif view.time - self.seen_at > 2 * TUNING.sample_seconds:
            self.body = None

    def is_in_doubt(self, view: View) -> bool:
        """Whether she has no pose to follow her by, and has just lost it, been missed or moved."""
        if self.body:
            return False
        return self._had_pose or self.was_missed or view.changed_share(self.placed_in, self.box) > TUNING.stir_share

    def figure(self, time: float) -> np.ndarray | Box:
        """Her landmarks or, without them, her box with as much room as she may have walked since she was placed."""
        if self.body:
            return self.body.points
        return self.box.padded(min(time - self.seen_at, TUNING.survey_seconds) * 2 * TUNING.walking_step * self.size)

    def has_stirred(self, view: View) -> bool:
        """Whether the pixels of her box have changed since she was placed."""
        return view.changed_share(self.placed_in, self.box) > TUNING.intrusion_share

    def has_vacated(self, view: View, people: list[Box]) -> bool:
        """Whether her place at the last survey has changed, other than by these people's standing in front of it."""
        return view.changed_share(self._surveyed_in, self._surveyed_box, people) > TUNING.arrival_share / 2

    def could_have_reached(self, time: float, box: Box) -> bool:
        """Whether she was seen lately enough, and near enough, to be whoever is now in this box."""
        distance = np.linalg.norm(box.centre - self.box.centre)
        return time - self.seen_at < TUNING.missing_seconds and bool(distance < 2 * max(box.length, self.box.length))

    def may_fill(self, box: Box) -> bool:
        """Whether a box from the detector could be hers, rather than that of someone in front of her."""
        is_on_her = max(box.share_in(self.box), box.overlap(self.box)) >= TUNING.same_person
        if self.body is None:
            return is_on_her
        holds_face, holds_chest = box.holds(self.body.points[NOSE]), box.holds(chest(self.body.points))
        is_around_her = holds_face and box.holds(self.centre) and box.overlap(self.box) >= TUNING.same_person / 2
        return (is_on_her and (holds_face or holds_chest)) or is_around_her

    def has_face_at(self, point: np.ndarray) -> bool:
        """Whether a face at this point would be hers."""
        return bool(self.body and np.linalg.norm(point - self.body.points[NOSE, :2]) < FACE * self.size)

    def is_read_again_as(self, body: Body) -> bool:
        """Whether a pose lies on her own, as when the network reads her head to foot."""
        trunk = (chest(body.points) + hips(body.points)) / 2
        return bool(self.body and np.linalg.norm(trunk - self.trunk) < max(self.size, body_size(body.points)))

    @property
    def face(self) -> Box:
        """Where her face is or, in an upright box, would be."""
        x, y = self.body.points[NOSE, :2] if self.body else (self.box.centre[0], self.box.top + self.box.height / 10)
        return Box(x, y, x, y).padded(FACE * self.size / 2)

    @property
    def trunk_ends(self) -> np.ndarray:
        """Her chest and her hips or, without a pose, the middle of her box for both."""
        return np.array([chest(self.body.points) if self.body else self.centre, self.centre])

    @property
    def trunk(self) -> np.ndarray:
        """The middle of her trunk."""
        return self.trunk_ends.mean(axis=0)


def box_of(body: Body) -> Box:
    """The box around a pose, with the limbs that are only guessed."""
    return Box.around(body.points).padded(FLESH * body_size(body.points))
