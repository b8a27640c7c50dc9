"""All that is known of the room, and the order in which each sample updates it."""

import numpy as np

from ..pose.box import Box
from ..pose.track import MOST_STAFF_BOXES, Sight, blank_observations
from .bed import Bed
from .evidence import SURE
from .finder import PatientFinder
from .follower import PatientFollower
from .people import People
from .person import Person
from .posture import Posture
from .roles import Roles, State
from .survey import Surveyor
from .view import View


class Room:
    """The bed, the people, their roles and the patient's pose, from the first `view` on."""

    def __init__(self, view: View, drawn_bed: Box | None) -> None:
        self.bed = Bed(view.pyramid.box, drawn_bed)
        self.people = People(view.coarse)
        self.roles = Roles(self.bed, view.pyramid.box)
        self._surveyor = Surveyor(self.bed, self.people, self.roles, view)
        self._finder = PatientFinder(self.people, view)
        self._follower = PatientFollower(on_loss=self._finder.note_loss)
        self._is_opening = True

    def update(self, view: View) -> None:
        """Follows everyone, looks for whoever is missing, and decides the roles."""
        self.people.follow(view, but=self.roles.patient if self._follower.pose else None)
        self._follower.follow(view, self._staff)
        self._surveyor.update(view)
        self._decide(view)
        if self._is_search_needed():
            self._search(view)
        self._is_opening = False
        self._follower.keep_to(view, self.roles.patient, self._staff)

    def hold(self, time: float) -> None:
        """Takes everyone to be as she was, in a frame that shows nothing new or nothing at all."""
        for person in self.people.in_sight():
            person.seen_at = time
        if self._follower.pose:
            self._follower.pose.seen_at = time

    def observation(self, size: tuple[int, int]) -> np.ndarray:
        """What is known now, as an OBSERVATION without its time."""
        observation = blank_observations()
        width, height = size
        corners = (width, height, width, height)
        patient, staff = self.roles.patient, self._staff
        observation["sight"] = self._sight()
        observation["staff"] = bool(staff)
        observation["off_bed"] = self.roles.off_bed
        observation["body_size"] = np.nan
        if self._follower.pose:
            skeleton = self._follower.pose.skeleton
            observation["moved"] = skeleton.moved
            observation["points"] = skeleton.points / (width, height, width, 1)
            observation["body_size"] = skeleton.size / width
        observation["bed_box"] = np.divide(self.bed.box, corners)
        if patient and patient.is_in_sight:
            observation["patient_box"] = np.divide(patient.box, corners)
        for row, person in enumerate(staff[:MOST_STAFF_BOXES]):
            observation["staff_boxes"][row] = np.divide(person.box, corners)
        return observation

    @property
    def _staff(self) -> list[Person]:
        return self.roles.staff_among(self.people.in_sight())

    def _sight(self) -> Sight:
        patient = self.roles.patient
        if patient is None:
            return Sight.UNDECIDED if self.roles.state is State.UNDECIDED else Sight.NOBODY
        if self._follower.pose:
            return Sight.SEEN
        return Sight.NO_POSE if patient.is_in_sight else Sight.LOST

    def _decide(self, view: View) -> None:
        self.roles.update(view.time, self.people.in_sight())

    def _is_search_needed(self) -> bool:
        """Whether the patient or her pose is missing, or someone with a better claim may be lying unnoticed."""
        patient = self.roles.patient
        if patient is None or patient.body is None:
            return True
        is_weak = self.roles.state is State.PRESUMED and patient.claim < SURE
        return is_weak and (self.bed.is_seen or patient.posture is Posture.STANDING)

    def _search(self, view: View) -> None:
        area = self.roles.marked or (self.bed.box if self.bed.is_seen else view.pyramid.box)
        area = area.padded(area.length / 10).within(view.pyramid.box)
        if not self._is_opening:
            self._finder.look(view, area, self.roles.patient)
            self._decide(view)
            return
        for _ in self._finder.first_look(view, area, is_bed=self.bed.is_seen):
            self._decide(view)
            if not self._is_search_needed():
                return
        if self.roles.patient is None:
            self._surveyor.look_at_bed(view, area)
            self._decide(view)
