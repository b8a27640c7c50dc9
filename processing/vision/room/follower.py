"""Keeping the close watch of the limbs on whoever is the patient."""

import math
from collections.abc import Callable
from dataclasses import replace

from ..pose.crops import Region
from ..pose.hand_colour import HandColour
from ..pose.landmarks import WHOLE_HANDS
from ..pose.masking import Backdrop, PictureWithStaff
from ..pose.networks import Body
from ..pose.patient_pose import PatientPose
from ..pose.skeleton import is_seen
from ..pose.verify import CheckedBody, cross_checked
from ..tuning import TUNING
from .person import Person
from .view import View


class PatientFollower:
    """Holds the patient's `pose` while she has one. `on_loss` gets the time and the region in which it was lost."""

    def __init__(self, on_loss: Callable[[float, Region], None]) -> None:
        self.pose: PatientPose | None = None
        self._on_loss = on_loss
        self._patient: Person | None = None
        self._body: Body | None = None  # hers, when it was last followed or tried
        self._hands = HandColour()
        self._backdrop = Backdrop()
        self._backdrop_at = -math.inf

    def follow(self, view: View, staff: list[Person]) -> None:
        """Moves the patient with her pose, or leaves her with only her box if that is lost."""
        patient, pose = self._patient, self.pose
        if patient is None or pose is None or patient.body is None:
            return
        body = pose.follow(view.time, view.pyramid, view.thumbnail, self._painted_out(view, patient, staff))
        if pose.is_lost:
            self._on_loss(view.time, patient.body.region)
            patient.body = None
            self.pose = None
        elif body:
            patient.place(view, patient.box, body)
        else:
            patient.seen_at = pose.seen_at
        self._body = patient.body

    def keep_to(self, view: View, patient: Person | None, staff: list[Person]) -> None:
        """Starts afresh if there is a new patient, or if her pose was found anew."""
        if view.time - self._backdrop_at >= TUNING.survey_seconds:
            boxes = [person.box.padded(person.size / 2) for person in staff]
            self._backdrop.remember(view.pyramid, view.thumbnail.gain, apart_from=boxes)
            self._backdrop_at = view.time
        if patient is not self._patient:
            self._patient = patient
            self._hands = HandColour()
        body = patient.body if patient else None
        if body is not self._body:
            self._body = body
            self.pose = self._taken_up(view, patient, body, staff) if patient and body else None

    def _taken_up(self, view: View, patient: Person, body: Body, staff: list[Person]) -> PatientPose | None:
        """Her pose, if it holds up in other views."""
        checked = body if isinstance(body, CheckedBody) else cross_checked(view.pyramid, body)
        if not checked.is_person:
            if not patient.has_arrived:  # One who is still settling down gets another try as she moves.
                patient.body = None
            return None
        if not staff:
            self._hands.learn(checked, view.pyramid, view.thumbnail.gain)
        return PatientPose(view.time, checked, view.pyramid, view.thumbnail, self._hands)

    def _painted_out(self, view: View, patient: Person, staff: list[Person]) -> PictureWithStaff | None:
        """The picture with and without the staff, if any are near enough to be mistaken for the patient."""
        near = [person for person in staff if person.box.padded(2 * patient.size).overlap(patient.box)]
        if not near:
            return None
        figures = [person.figure(view.time) for person in near]
        picture = self._backdrop.painted_out(view.time, view.pyramid, view.thumbnail.gain, figures)
        are_hands_seen = all(person.body and is_seen(person.body, hand) for person in near for hand in WHOLE_HANDS)
        return replace(picture, are_hands_seen=are_hands_seen)
