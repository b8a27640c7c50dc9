"""One person in the room, followed from frame to frame."""

import math

import numpy as np

from ..pose.box import Box
from ..pose.landmarks import ANKLES, HIPS, KNEES, NOSE, VISIBILITY
from ..pose.networks import Body, estimate
from ..pose.verify import body_size, chest, heading, hips
from ..tuning import TUNING
from .posture import Posture, posture_in, posture_of
from .view import View

SIZES_IN_A_BOX = 2.7  # body sizes in the square root of a person's box's area
FLESH = 0.3  # body sizes from the landmarks to the body's outline


class Person:
    """Someone with a `box`, and with a `body` while her landmarks can be followed too."""

    def __init__(self, view: View, box: Box, body: Body | None, *, has_arrived: bool) -> None:
        self.has_arrived = has_arrived  # She came in or walked, and so has not simply been there all along.
        self.claim = 0.0  # from 0 to 1: how much speaks for her being the patient
        self.is_in_sight = True
        self.settled_at = view.time  # since when she has stayed near one spot
        self.place(view, box, body)
        self._spot = self.centre
        self.never_moved = True
        self.anchor = view.coarse, self.box  # the room and her box when it was last surveyed

    def place(self, view: View, box: Box, body: Body | None) -> None:
        """Takes her to be in this box now, or in this pose if there is one."""
        self.body = body
        self.box = box_of(body).within(view.pyramid.box) if body else box
        self.size = body_size(body.points) if body else math.sqrt(box.area) / SIZES_IN_A_BOX  # pixels
        self.centre = hips(body.points) if body else box.centre
        self.posture = posture_of(body) if body else posture_in(box)
        self.placed_in = view.coarse
        self.seen_at = view.time
        self.is_in_sight = True

    def note_movement(self, time: float) -> None:
        """Notes whether she has left the spot that she was in."""
        if np.linalg.norm(self.centre - self._spot) > TUNING.walking_step * self.size:
            self._spot = self.centre
            self.settled_at = time
            self.never_moved = False
            self.has_arrived |= self.posture is not Posture.LYING

    def has_stirred(self, view: View) -> bool:
        """Whether the pixels of her box have changed since she was placed."""
        return view.changed_share(self.placed_in, self.box) > TUNING.intrusion_share

    def may_fill(self, box: Box) -> bool:
        """Whether a box could be hers, rather than that of someone in front of her."""
        share = max(box.share_in(self.box.padded(TUNING.jump * self.size)), box.overlap(self.box))
        if share < TUNING.same_person or self.body is None:
            return share >= TUNING.same_person
        return box.holds(self.body.points[NOSE]) or box.holds(chest(self.body.points))

    def has_face_at(self, point: np.ndarray) -> bool:
        """Whether a face at this point would be hers."""
        return bool(self.body and np.linalg.norm(point - self.body.points[NOSE, :2]) < 0.6 * self.size)

    def follow(self, view: View, others: list["Person"]) -> None:
        """Estimates her pose again if she has moved. If that fails for a moment, she is left with only her box."""
        if self.body is None:
            return
        if not self.has_stirred(view):
            self.seen_at = view.time
            return
        body = estimate(view.pyramid, self.body.region)
        is_near = np.linalg.norm(chest(body.points) - chest(self.body.points)) < 1.5 * self.size
        is_another = any(other.has_face_at(body.points[NOSE, :2]) for other in others)
        if body.presence >= TUNING.kept_presence and is_near and not is_another:
            self.place(view, self.box, body)
        elif view.time - self.seen_at > TUNING.lost_seconds / 2:
            self.body = None


def box_of(body: Body) -> Box:
    """The box around a pose, with the limbs that are only guessed."""
    return Box.around(body.points).padded(FLESH * body_size(body.points))
