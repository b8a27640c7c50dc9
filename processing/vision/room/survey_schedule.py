"""When the room is surveyed. One look of the object detector costs twenty at a pose, so they are rationed."""

import math
from dataclasses import dataclass

import numpy as np

from ..pose.box import Box
from ..pose.timer import BackingOff
from ..tuning import TUNING
from .people import People
from .person import Person
from .view import View


@dataclass(frozen=True)
class Occasion:
    """Why a survey is due."""

    share: float  # of the picture, in the largest change that no one known explains
    intrusion: Box | None  # that change, if it may be a newcomer


class SurveySchedule:
    """Calls for a survey at first, and again whenever what is known of the room no longer explains the picture."""

    def __init__(self, people: People, view: View) -> None:
        self.surveyed = view.coarse  # the picture at the last survey
        self._people = people
        self._surveyed_at = -math.inf
        self._pause = TUNING.survey_seconds
        self._was_leaving = False
        self._known: list[Person] = []
        self._trodden: dict[Person, Box] = {}  # where each person has been since the last survey
        self._trunks: dict[Person, np.ndarray] = {}  # and where she was then
        self._least_change = TUNING.intrusion_share
        self._checks = BackingOff(view.time)

    def occasion(self, view: View, patient: Person | None, *, is_leaving: bool) -> Occasion | None:
        """Takes the next sample, and returns the occasion for a survey if there is one.

        A patient who `is_leaving` the bed calls for one at once, since it may be the camera that has moved.
        """
        for person in self._people.present:
            self._trodden[person] = person.box.joined(self._trodden.get(person, person.box))
            self._trunks.setdefault(person, person.trunk)
        has_begun_to_leave = is_leaving and not self._was_leaving
        self._was_leaving = is_leaving
        if view.time - self._surveyed_at < (TUNING.lost_seconds / 2 if has_begun_to_leave else self._pause):
            return None
        self._known = list(self._people.present)
        occasion = self._largest_change(view, patient)
        is_due = (
            self._surveyed_at == -math.inf
            or has_begun_to_leave
            or occasion.intrusion is not None
            or any(person.is_in_doubt(view) for person in self._people.in_sight())
            or (self._checks.is_due(view.time) and self._needs_check(view, occasion, patient))
        )
        return occasion if is_due else None

    def note_survey(self, view: View, occasion: Occasion, patient: Person | None) -> None:
        """Starts afresh from a survey, with the next ones rarer if it found no one new and no one gone."""
        has_news = self._people.present != self._known
        staff = self._people.in_sight(but=patient)
        if has_news or any(person.settled_at > self._checks.started_at for person in staff):
            self._checks.restart(view.time)
        elif self._checks.is_due(view.time):
            self._checks.put_off(view.time)
        # After a screen, a curtain or a shadow, it takes more than that to call for the next survey.
        raised = 0 if has_news else min(1.5 * occasion.share, TUNING.arrival_share / 2)
        self._least_change = max(TUNING.intrusion_share, raised)
        # A change across most of the picture is a shaking camera or a flickering lamp, which will go on.
        is_everywhere = occasion.intrusion and view.pyramid.box.share_in(occasion.intrusion) > TUNING.most_of_picture
        self._pause = TUNING.survey_seconds * (2 if is_everywhere and not has_news else 1)
        self.surveyed = view.coarse
        self._surveyed_at = view.time
        self._trodden = {}
        self._trunks = {person: person.trunk for person in self._people.present}

    def has_kept_still(self, person: Person) -> bool:
        """Whether her trunk is where it was at the last survey."""
        step = np.linalg.norm(person.trunk - self._trunks.get(person, person.trunk))
        return person.body is not None and bool(step < TUNING.jump * person.size)

    def is_explained(self, change: Box, patient: Person | None) -> bool:
        """Whether a change touches the path of staff, or of a patient who has moved."""
        movers = (each for each in self._people.in_sight() if not (each is patient and self.has_kept_still(each)))
        return any(change.overlap(self._trodden.get(person, person.box).joined(person.box)) for person in movers)

    def _largest_change(self, view: View, patient: Person | None) -> Occasion:
        share, change = view.largest_change(self.surveyed, list(self._trodden.values()))
        is_at_edge = view.is_at_edge(change)
        # Bedding and shadows move beside whoever moves.
        reaches = (box.padded(person.size) for person, box in self._trodden.items())
        is_beside = any(change.share_in(reach) > TUNING.enclosed_share for reach in reaches)
        if share > self._least_change and (is_at_edge or not is_beside) and not self._spreads_from(patient, change):
            self._people.may_have_come_in |= is_at_edge
            return Occasion(share, change)
        if patient and self.has_kept_still(patient):
            return self._change_over(view, patient) or Occasion(share, None)
        return Occasion(share, None)

    def _spreads_from(self, patient: Person | None, change: Box) -> bool:
        """Whether a change touches a patient who is moving, and is still followed."""
        if patient is None or patient.body is None or self.has_kept_still(patient):
            return False
        return change.overlap(self._trodden[patient].padded(patient.size / 2)) > 0

    def _change_over(self, view: View, patient: Person) -> Occasion | None:
        """A change over a still patient that is larger than an arm and reaches past her, as someone in front makes."""
        others = [box for person, box in self._trodden.items() if person is not patient]
        share, change = view.largest_change(self.surveyed, others)
        is_large = share > max(self._least_change, patient.size**2 / view.pyramid.box.area)
        reaches_past = change.share_in(self._trodden[patient]) < TUNING.enclosed_share
        is_asleep = view.changed_share(self.surveyed, patient.face) < TUNING.arrival_share
        return Occasion(share, change) if is_large and reaches_past and is_asleep else None

    def _needs_check(self, view: View, occasion: Occasion, patient: Person | None) -> bool:
        """Whether anything has happened since the last survey that another could put right."""
        changes = (view.changed_share(self.surveyed, person.box) for person in self._people.in_sight(but=patient))
        return occasion.share > TUNING.intrusion_share or any(change > TUNING.arrival_share for change in changes)
