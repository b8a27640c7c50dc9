"""Surveying the room with the object detector. One look costs as much as thirty at a pose, so they are rationed."""

import math

import numpy as np

from ..pose.box import Box
from ..pose.search import views_around
from ..pose.timer import BackingOff
from ..tuning import TUNING
from .bed import Bed
from .objects import Guess, Objects, find_objects, object_network
from .people import People
from .person import Person
from .posture import Posture, posture_in
from .roles import Roles
from .view import View


class Surveyor:
    """Surveys the room at first, and again whenever what is known of it no longer explains the picture."""

    def __init__(self, bed: Bed, people: People, roles: Roles, view: View) -> None:
        self._network = object_network()
        self._bed = bed
        self._people = people
        self._roles = roles
        self._surveyed = view.coarse
        self._surveyed_at = -math.inf
        self._surveys = 0
        self._trodden: dict[Person, Box] = {}  # where each person has been since the last survey
        self._patients_trunk: np.ndarray | None = None  # at the last survey
        self._least_change = TUNING.intrusion_share
        self._checks = BackingOff(view.time)

    def update(self, view: View, patient: Person | None) -> None:
        """Surveys the room if that is due, and tells the bed and the people what it found."""
        for person in self._people.present:
            self._trodden[person] = person.box.joined(self._trodden.get(person, person.box))
        if self._patients_trunk is None and patient:
            self._patients_trunk = patient.trunk
        if view.time - self._surveyed_at < TUNING.survey_seconds:
            return
        share, intrusion = self._intrusion(view, patient)
        is_check_due = self._checks.is_due(view.time) and (share > TUNING.intrusion_share or self._has_anyone_moved(view))
        if not (self._surveys == 0 or intrusion or is_check_due or any(person.is_in_doubt(view) for person in self._people.in_sight())):
            return
        known = list(self._people.present)
        self._survey(view, patient, intrusion)
        if self._people.present != known or any(person.settled_at > self._checks.started_at for person in known if person is not patient):
            self._checks.restart(view.time)
        elif is_check_due:
            self._checks.put_off(view.time)
        # After a screen, a curtain or a shadow, it takes more than that to call for the next survey.
        is_explained = self._people.present != known
        raised = 0 if is_explained else min(1.5 * share, TUNING.arrival_share / 2)
        self._least_change = max(TUNING.intrusion_share, raised)

    def _intrusion(self, view: View, patient: Person | None) -> tuple[float, Box | None]:
        """The largest change that no one known explains, as a share of the picture, and its box if it may be someone."""
        share, change = view.largest_change(self._surveyed, list(self._trodden.values()))
        is_at_edge = change.share_in(view.pyramid.box.padded(-1 / view.coarse.scale)) < 1
        # Bedding and shadows move beside whoever moves.
        is_beside = any(change.share_in(box.padded(person.size)) > TUNING.sure_score for person, box in self._trodden.items())
        if share > self._least_change and (is_at_edge or not is_beside):
            self._people.may_have_come_in |= is_at_edge
            return share, change
        if patient and patient.body and np.linalg.norm(patient.trunk - self._patients_trunk) < TUNING.jump * patient.size:
            # Over a patient who keeps still, a change larger than an arm is someone in front of her.
            others = [box for person, box in self._trodden.items() if person is not patient]
            over, change = view.largest_change(self._surveyed, others)
            sticks_out = change.share_in(self._trodden[patient]) < TUNING.sure_score
            if sticks_out and over > max(self._least_change, patient.size**2 / view.pyramid.box.area):
                return over, change
        return share, None

    def _has_anyone_moved(self, view: View) -> bool:
        changes = (view.changed_share(self._surveyed, person.box) for person in self._people.present)
        return any(change > TUNING.arrival_share for change in changes)

    def _survey(self, view: View, patient: Person | None, intrusion: Box | None) -> None:
        found = self._look(view, view.pyramid.box)
        self._weigh_beds(view, found, patient)
        self._people.reconcile(view, self._in_the_room(view, found.people), patient=patient)
        if intrusion and not self._is_explained(intrusion, patient):
            self._look_closer(view, intrusion, patient)
        for person in self._people.in_sight():
            person.note_survey(view)
        self._surveyed = view.coarse
        self._surveyed_at = view.time
        self._trodden = {}
        self._patients_trunk = patient.trunk if patient else None

    def _look(self, view: View, area: Box) -> Objects:
        """What the detector finds. Every other look is in a mirror, so that it does not repeat its mistakes."""
        self._surveys += 1
        if self._network is None:
            return Objects([], [])
        return find_objects(self._network, view.pyramid, area, mirrored=self._surveys % 2 == 0)

    def _weigh_beds(self, view: View, found: Objects, patient: Person | None) -> None:
        people = [guess.box for guess in found.people if guess.is_sure]
        lying = [box for box in people if posture_in(box) is Posture.LYING]
        lying += [person.box for person in self._people.present if person.posture is Posture.LYING]
        is_new_view = view.changed_share(self._surveyed, view.pyramid.box, people) > TUNING.new_view_share
        self._bed.consider(found.beds, lying=lying, occupant=self._roles.rest, is_new_view=is_new_view)

    def _in_the_room(self, view: View, guesses: list[Guess]) -> list[Guess]:
        """The guesses without people far behind the bed, such as those seen through a window."""
        scale = self._bed.box.length if self._bed.is_known else view.pyramid.box.length / 2
        return [guess for guess in guesses if guess.box.length >= TUNING.background * scale]

    def _is_explained(self, intrusion: Box, patient: Person | None) -> bool:
        """Whether the change is on someone who has moved there."""
        is_still = (
            patient is not None
            and self._patients_trunk is not None
            and np.linalg.norm(patient.trunk - self._patients_trunk) < TUNING.jump * patient.size
        )
        movers = [person for person in self._people.present if not (person is patient and is_still)]
        return any(intrusion.within(self._trodden.get(person, person.box).joined(person.box)).area for person in movers)

    def _look_closer(self, view: View, intrusion: Box, patient: Person | None) -> None:
        """Looks at just the change, since in the whole room the detector often takes two people for one."""
        picture = view.pyramid.box
        column = Box(intrusion.left, 0, intrusion.right, picture.bottom).padded(picture.height / 8).within(picture)
        if column.width < picture.width * TUNING.same_person:
            for guess in self._in_the_room(view, self._look(view, column).people):
                if guess.box.within(intrusion).area and not (patient and guess.box.holds(patient.trunk)):
                    self._people.meet(view, guess)
        if not self._is_explained(intrusion, patient):
            self._people.search(view, views_around(intrusion))
