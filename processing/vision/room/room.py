"""All that is known of the room, and the order in which each sample updates it."""

import numpy as np

from ..pose.box import Box
from ..pose.hand_colour import HandColour
from ..pose.masking import Backdrop, PictureWithStaff
from ..pose.networks import Body
from ..pose.patient_pose import PatientPose
from ..pose.track import MOST_STAFF_BOXES, Sight, blank_observations
from ..pose.verify import CheckedBody, cross_checked
from ..tuning import TUNING
from .bed import Bed
from .evidence import SURE
from .finder import PatientFinder
from .people import People
from .person import Person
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
        self._backdrop = Backdrop()
        self._backdrop_at = -np.inf
        self._hands = HandColour()
        self._pose: PatientPose | None = None
        self._posed: Person | None = None  # whose `_pose` it is
        self._is_opening = True

    def update(self, view: View) -> None:
        """Follows everyone, looks for whoever is missing, and decides the roles."""
        self.people.follow(view, but=self._posed if self._pose else None)
        self._follow_patient(view)
        followed = self._posed.body if self._posed else None
        self._surveyor.update(view)
        if self._posed and self._posed.body is not followed:
            self._pose = None
        self._decide(view)
        if self._is_search_needed():
            self._search(view)
        self._is_opening = False
        self._take_up_pose(view)
        if view.time - self._backdrop_at >= TUNING.survey_seconds:
            staff = [person.box.padded(person.size / 2) for person in self._staff]
            self._backdrop.remember(view.pyramid, view.thumbnail.gain, apart_from=staff)
            self._backdrop_at = view.time

    def hold(self, time: float) -> None:
        """Takes everyone to be as she was, in a frame that shows nothing new."""
        for person in self.people.in_sight():
            person.seen_at = time
        if self._pose:
            self._pose.seen_at = time

    def observation(self, size: tuple[int, int]) -> np.ndarray:
        """What is known now, as an OBSERVATION without its time."""
        observation = blank_observations()
        width, height = size
        patient, staff = self.roles.patient, self._staff
        observation["sight"] = self._sight()
        observation["staff"] = bool(staff)
        observation["off_bed"] = self.roles.off_bed
        observation["body_size"] = np.nan
        if self._pose:
            skeleton = self._pose.skeleton
            observation["moved"] = skeleton.moved
            observation["points"] = skeleton.points / (width, height, width, 1)
            observation["body_size"] = skeleton.size / width
        observation["bed_box"] = np.divide(self.bed.box, size * 2)
        if patient and patient.is_in_sight:
            observation["patient_box"] = np.divide(patient.box, size * 2)
        for row, person in enumerate(staff[:MOST_STAFF_BOXES]):
            observation["staff_boxes"][row] = np.divide(person.box, size * 2)
        return observation

    @property
    def _staff(self) -> list[Person]:
        return self.roles.staff_among(self.people.in_sight())

    def _sight(self) -> Sight:
        patient = self.roles.patient
        if patient is None:
            return Sight.UNDECIDED if self.roles.state is State.UNDECIDED else Sight.NOBODY
        if self._pose:
            return Sight.SEEN
        return Sight.NO_POSE if patient.is_in_sight else Sight.LOST

    def _decide(self, view: View) -> None:
        self.roles.update(view.time, self.people.in_sight())

    def _is_search_needed(self) -> bool:
        patient = self.roles.patient
        return patient is None or patient.body is None or (self.bed.is_seen and self.roles.state is State.PRESUMED and patient.claim < SURE)

    def _search(self, view: View) -> None:
        area = self.roles.marked or (self.bed.box if self.bed.is_seen else view.pyramid.box)
        area = area.padded(0.1 * area.length).within(view.pyramid.box)
        if self._is_opening:
            for _ in self._finder.first_look(view, area, is_bed=self.bed.is_seen):
                self._decide(view)
                if not self._is_search_needed():
                    return
            if self.roles.patient is None:
                self._surveyor.look_at_bed(view, area)
                self._decide(view)
        else:
            self._finder.look(view, area, self.roles.patient)
            self._decide(view)

    def _follow_patient(self, view: View) -> None:
        patient, pose = self._posed, self._pose
        if patient is None or pose is None or patient.body is None:
            return
        body = pose.follow(view.time, view.pyramid, view.thumbnail, self._with_staff(view, patient))
        if pose.is_lost:
            self._finder.note_loss(view.time, patient.body.region)
            patient.body = self._pose = None
        elif body:
            patient.place(view, patient.box, body)
        elif pose.seen_at == view.time:
            patient.seen_at = view.time

    def _with_staff(self, view: View, patient: Person) -> PictureWithStaff | None:
        """The picture with and without the staff, if any are near enough to be mistaken for the patient."""
        near = [person for person in self._staff if person.box.padded(2 * patient.size).overlap(patient.box)]
        figures = [person.figure(view.time) for person in near]
        return self._backdrop.painted_out(view.time, view.pyramid, view.thumbnail.gain, figures) if near else None

    def _take_up_pose(self, view: View) -> None:
        """Starts to follow the patient's limbs, once she has a pose that holds up."""
        patient = self.roles.patient
        if patient is not self._posed:
            self._pose, self._posed, self._hands = None, patient, HandColour()
            is_fresh = True
        else:
            is_fresh = bool(patient and patient.placed_in is view.coarse)
        if self._pose or patient is None or patient.body is None or not is_fresh:
            return
        body = patient.body if isinstance(patient.body, CheckedBody) else cross_checked(view.pyramid, patient.body)
        if body.is_person:
            if not self._staff:
                self._hands.learn(body, view.pyramid, view.thumbnail.gain)
            self._pose = PatientPose(view.time, body, view.pyramid, view.thumbnail, self._hands)
        elif not patient.has_arrived:
            patient.body = None
