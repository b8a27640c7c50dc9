"""Who the patient is, and whether she is in bed. Everyone else in the room is staff."""

import math
from enum import Enum, auto

import numpy as np

from ..pose.box import Box
from ..tuning import TUNING
from .bed import Bed
from .evidence import CERTAIN, ENOUGH, FAINT, NONE, SURE, evidence_for, how_far_off
from .person import Person
from .posture import Posture


class State(Enum):
    """What is known of the patient."""

    VACANT = auto()  # There is none.
    UNDECIDED = auto()  # Someone may be she, but no one's claim is good enough, or two are as good.
    PRESUMED = auto()  # One has the best claim, but was not clearly seen on a bed. She is dropped if it fades.
    IN_BED = auto()
    OUT_OF_BED = auto()  # She stays the patient until she leaves the picture, or someone else takes the bed.


class Roles:
    """Chooses the `patient` by each person's claim, which follows the evidence over time."""

    def __init__(self, bed: Bed, picture: Box) -> None:
        self.state = State.VACANT
        self.patient: Person | None = None
        self.off_bed = math.nan  # as in an OBSERVATION
        self.is_off = False  # by the last look alone
        self.marked: Box | None = None  # the patient by a site's own scene model, which overrules the evidence
        self._bed = bed
        self._picture = picture
        self._rest = np.zeros((2, 2))  # her trunk's ends when she last lay well on the bed, less its drift
        self._sure_since = math.inf
        self._chosen_at = -math.inf
        self._weighed_at: dict[Person, float] = {}

    def update(self, time: float, people: list[Person]) -> None:
        """Weighs what this sample shows of the `people` in sight, and moves to the state that follows."""
        for person in people:
            person.note_movement(time)
            self._weigh(time, person)
        self._weighed_at = dict.fromkeys(people, time)
        self._release(time)
        self._choose(time, [person for person in people if person is not self.patient])
        patient = self.patient
        if patient and self.is_off and not patient.is_in_sight and time - patient.seen_at < 2 * TUNING.survey_seconds:
            return  # She went out of sight on her way off the bed, as in a fall behind it.
        self.off_bed = math.nan
        self.is_off = False
        if patient and not self._bed.is_known:  # An inferred bed is forgotten when the camera moves.
            self.state = State.PRESUMED
        if patient and patient.is_in_sight:
            if self.state is State.PRESUMED:
                self._confirm(time, patient)
            else:
                self._watch_for_exit(patient)

    @property
    def rest(self) -> np.ndarray | None:
        """Where the patient's bed must be: where she last lay well on it or, until she has, where she is."""
        if self.patient is None:
            return None
        return self.patient.centre if self.state is State.PRESUMED else self._rest[1] + self._bed.drift

    def staff_among(self, people: list[Person]) -> list[Person]:
        """All but the patient, and but anyone who has been lying there all along, as in a second bed."""
        others = (person for person in people if person is not self.patient)
        return [person for person in others if person.has_arrived or person.posture is not Posture.LYING]

    def _weigh(self, time: float, person: Person) -> None:
        """Moves her claim towards the evidence. For someone who has been there all along, it starts at that."""
        if person is self.patient and self.is_off:
            evidence = NONE
        elif self.marked:
            evidence = CERTAIN if self.marked.holds(person.trunk) else NONE
        else:
            evidence = evidence_for(time, person, self._bed, self._picture)
        if evidence == NONE and person.claim < FAINT and person.posture is Posture.STANDING and person.body:
            person.has_walked = True  # She is on her feet, so she has not been lying here all along.
        if person in self._weighed_at:
            # After a pause in looking, one look still counts as one.
            seconds = min(time - self._weighed_at[person], TUNING.claim_seconds / 2)
            person.claim += (evidence - person.claim) * seconds / TUNING.claim_seconds
        elif not person.has_arrived:
            person.claim = evidence

    def _release(self, time: float) -> None:
        """Lets go of a patient who has left the picture, or who was a wrong guess."""
        patient = self.patient
        if patient is None:
            return
        is_gone = not patient.is_in_sight and time - patient.seen_at > TUNING.missing_seconds
        # With no bed in the picture, a lone person who has stayed a while remains the patient wherever she goes.
        is_on_trial = self._bed.is_seen or time - self._chosen_at < TUNING.missing_seconds
        is_refuted = self.state is State.PRESUMED and is_on_trial and patient.claim < FAINT
        if is_refuted or (is_gone and self.state is State.OUT_OF_BED):
            self.patient = None

    def _choose(self, time: float, others: list[Person]) -> None:
        """Makes the person with the best claim the patient, if that is clearly better than anyone else's."""
        claimants = [person for person in others if person.claim >= ENOUGH and self._may_take_over(person)]
        claimants.sort(key=lambda person: -person.claim)
        rivals = claimants[1:] + ([self.patient] if self.patient and self.patient.is_in_sight else [])
        if claimants and all(claimants[0].claim >= rival.claim + TUNING.claim_margin for rival in rivals):
            self.patient = claimants[0]
            self.state = State.PRESUMED
            self._chosen_at = time
            self._sure_since = math.inf
        elif self.patient is None:
            self.state = State.UNDECIDED if any(person.claim >= FAINT for person in others) else State.VACANT

    def _may_take_over(self, person: Person) -> bool:
        """A nurse who came and sat on the bed, or leant over it, does not replace the patient who is in it."""
        patient = self.patient
        if patient is None or self.state is State.OUT_OF_BED or patient.claim < FAINT or not person.has_arrived:
            return True
        is_unsure = self.state is State.PRESUMED and self._bed.is_seen
        return person.claim >= SURE and (is_unsure or not patient.is_in_sight)

    def _confirm(self, time: float, patient: Person) -> None:
        """Moves from PRESUMED to IN_BED once she has surely been on the bed for a moment, or has stayed there long."""
        if patient.posture is Posture.LYING and patient.claim >= SURE:
            self._bed.infer(patient.box.padded(patient.size))
        if not self._bed.is_known or self._bed.distance(patient.centre) >= 1:
            return
        self.off_bed = 0
        self._sure_since = min(self._sure_since, time) if patient.claim >= SURE else math.inf
        if self._sure_since >= time:
            self._rest = patient.trunk_ends - self._bed.drift
        if time - self._sure_since >= TUNING.lost_seconds or time - patient.settled_at >= TUNING.staying_seconds:
            self.state = State.IN_BED

    def _watch_for_exit(self, patient: Person) -> None:
        """Measures `off_bed`, and moves between IN_BED and OUT_OF_BED."""
        bed = self._bed
        how_far = how_far_off(patient, bed, self._rest + bed.drift)
        self.is_off = how_far > 0.5
        is_well_on = bed.distance(patient.box.centre) < TUNING.lying_reach / 2
        if patient.posture is Posture.LYING and is_well_on:
            self._rest = patient.trunk_ends - bed.drift
        if self.is_off and patient.claim < FAINT:
            self.state = State.OUT_OF_BED
        elif patient.claim >= ENOUGH:
            self.state = State.IN_BED
        self.off_bed = 1 if self.state is State.OUT_OF_BED else how_far
