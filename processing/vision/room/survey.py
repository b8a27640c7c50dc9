"""When the room is surveyed with the object detector, which costs as much as thirty looks at a pose."""

import numpy as np

from ..pose.box import Box
from ..pose.timer import BackingOff
from ..tuning import TUNING
from .bed import Bed
from .objects import Objects, find_objects, object_network
from .people import People
from .person import Person
from .posture import Posture, posture_in
from .view import View
from ..pose.search import views_around

NEW_VIEW_SHARE = 0.2  # of the picture; when more has changed, the camera or the lamps have moved


class Surveyor:
    """Surveys the room at first, and again whenever what is known of it no longer explains the picture."""

    def __init__(self, bed: Bed, people: People, view: View) -> None:
        self._network = object_network()
        self._bed, self._people = bed, people
        self._surveyed = view.coarse
        self._surveyed_at = -np.inf
        self._trodden: dict[Person, Box] = {}  # where each person has been since the last survey
        self._least_change = TUNING.intrusion_share
        self._checks = BackingOff(view.time)

    def update(self, view: View, patient: Person | None) -> None:
        """Surveys the room if that is due, and tells the bed and the people what it found."""
        for person in self._people.present:
            self._trodden[person] = person.box.joined(self._trodden.get(person, person.box))
        if view.time - self._surveyed_at < TUNING.survey_seconds:
            return
        share, change = view.largest_change(self._surveyed, list(self._trodden.values()))
        is_at_edge = change.share_in(view.pyramid.box.padded(-1 / view.coarse.scale)) < 1
        # Bedding and shadows move beside whoever moves.
        is_beside = any(change.share_in(box.padded(person.size)) > TUNING.sure_score for person, box in self._trodden.items())
        is_intrusion = share > self._least_change and (is_at_edge or not is_beside)
        self._people.may_have_come_in |= is_intrusion and is_at_edge
        is_stale = any(self._is_in_doubt(view, person) for person in self._people.present)
        is_check_due = self._checks.is_due(view.time) and self._needs_check(view, patient, share)
        if not (self._surveyed_at == -np.inf or is_intrusion or is_stale or is_check_due):
            return
        known = set(self._people.present)
        self._survey(view, patient, change if is_intrusion else None)
        if set(self._people.present) != known or (is_check_due and any(time_since < TUNING.first_check_seconds for time_since in (view.time - person.settled_at for person in known))):
            self._checks.restart(view.time)
            self._least_change = TUNING.intrusion_share
        elif is_intrusion:
            # It was a screen, a curtain or a shadow, so it takes more than that to call for the next survey.
            self._least_change = min(1.5 * share, 8 * TUNING.intrusion_share)
        elif is_check_due:
            self._checks.put_off(view.time)
            self._least_change = max(TUNING.intrusion_share, 1.5 * share)

    def _is_in_doubt(self, view: View, person: Person) -> bool:
        """Whether she has moved with no pose to follow her by."""
        return person.is_in_sight and person.body is None and view.changed_share(person.placed_in, person.box) > TUNING.stir_share

    def _needs_check(self, view: View, patient: Person | None, change: float) -> bool:
        """Whether anything has happened since the last survey that another could put right."""
        moved = (view.changed_share(self._surveyed, person.box) > TUNING.arrival_share for person in self._people.present)
        return change > TUNING.intrusion_share or any(moved)

    def _survey(self, view: View, patient: Person | None, intrusion: Box | None) -> None:
        picture = view.pyramid.box
        found = find_objects(self._network, view.pyramid, picture) if self._network else Objects([], [])
        sure = [guess.box for guess in found.people if guess.score >= TUNING.sure_score]
        is_new_view = view.changed_share(self._surveyed, picture, sure) > NEW_VIEW_SHARE
        lying = [box for box in sure if posture_in(box) is Posture.LYING]
        lying += [person.box for person in self._people.present if person.posture is Posture.LYING]
        self._bed.consider(found.beds, lying=lying, occupant=patient.centre if patient else None, is_new_view=is_new_view)
        least = TUNING.background * (self._bed.box.length if self._bed.box else picture.length / 2)
        self._people.reconcile(view, [guess for guess in found.people if guess.box.length >= least], patient=patient)
        if intrusion and not any(intrusion.share_in(person.box) > TUNING.least_score for person in self._people.apart_from(None)):
            self._people.search(view, views_around(intrusion))
        for person in self._people.apart_from(None):
            person.anchor = view.coarse, person.box
        self._surveyed, self._surveyed_at = view.coarse, view.time
        self._trodden = {}
