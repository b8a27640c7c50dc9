"""Who the patient is, and whether she is in bed. Everyone else in the room is staff."""

from enum import Enum, auto

import numpy as np

from ..pose.box import Box
from ..tuning import TUNING
from .bed import Bed
from .evidence import SURE, evidence_for, how_far_off
from .person import Person
from .posture import Posture


class State(Enum):
    """What is known of the patient."""

    VACANT = auto()  # There is none.
    UNDECIDED = auto()  # Two people have as good a claim.
    PRESUMED = auto()  # One has the best claim, but was not clearly seen on a bed. She is dropped if it fades.
    IN_BED = auto()
    OUT_OF_BED = auto()  # She stays the patient until she leaves the picture, or someone else takes the bed.


class Roles:
    """Chooses the `patient` by each person's claim, which follows the evidence over time."""

    def __init__(self, bed: Bed) -> None:
        self.state = State.VACANT
        self.patient: Person | None = None
        self.off_bed = np.nan  # as in an OBSERVATION
        self._bed = bed
        self._rest = np.zeros(2)  # where she last lay well on the bed, less the bed's drift
        self._is_off = False
        self._weighed_at: dict[Person, float] = {}

    def update(self, time: float, people: list[Person], picture: Box) -> None:
        """Weighs what this sample shows of everyone, and moves to the state that follows."""
        for person in people:
            if person.is_in_sight:
                person.note_movement(time)
                self._weigh(time, person, picture)
        self._weighed_at = dict.fromkeys(people, time)
        self._release(time)
        self._choose([person for person in people if person.is_in_sight and person is not self.patient])
        self._follow_stay(time)

    def staff_among(self, people: list[Person]) -> list[Person]:
        """All in sight but the patient, and but anyone who has been lying there all along, as in a second bed."""
        others = (person for person in people if person.is_in_sight and person is not self.patient)
        return [person for person in others if person.has_arrived or person.posture is not Posture.LYING]

    def _weigh(self, time: float, person: Person, picture: Box) -> None:
        has_left = person is self.patient and self._is_off
        evidence = 0 if has_left else evidence_for(time, person, self._bed, picture)
        if person in self._weighed_at:
            rate = min(1.0, (time - self._weighed_at[person]) / TUNING.claim_seconds)
            person.claim += rate * (evidence - person.claim)
        elif not person.has_arrived:
            person.claim = evidence

    def _release(self, time: float) -> None:
        """Lets go of a patient who has left the picture, or who was a wrong guess."""
        patient = self.patient
        if patient is None:
            return
        is_gone = not patient.is_in_sight and time - patient.seen_at > TUNING.first_check_seconds
        is_refuted = self.state is State.PRESUMED and patient.claim < TUNING.least_claim / 2
        if is_refuted or (is_gone and self.state is State.OUT_OF_BED):
            self.patient = None

    def _choose(self, others: list[Person]) -> None:
        """Makes the person with the best claim the patient, if that is clearly better than anyone else's."""
        claimants = [person for person in others if person.claim >= TUNING.least_claim and self._may_take_over(person)]
        claimants.sort(key=lambda person: -person.claim)
        rivals = [person.claim for person in claimants[1:]]
        if self.patient and self.patient.is_in_sight:
            rivals.append(self.patient.claim)
        if claimants and claimants[0].claim >= max(rivals, default=0) + TUNING.claim_margin:
            self.patient = claimants[0]
            self.state = State.PRESUMED
        elif self.patient is None:
            self.state = State.UNDECIDED if claimants else State.VACANT

    def _may_take_over(self, person: Person) -> bool:
        """A nurse who came and sat on the bed, or leant over it, does not replace the patient who is in it."""
        patient = self.patient
        if patient is None or not person.has_arrived:
            return True
        return self.state is State.OUT_OF_BED or person.claim >= SURE and (self.state is State.PRESUMED or not patient.is_in_sight)

    def _follow_stay(self, time: float) -> None:
        """Moves between PRESUMED, IN_BED and OUT_OF_BED, and measures `off_bed`."""
        patient, bed = self.patient, self._bed
        self.off_bed = np.nan
        self._is_off = False
        if patient is None or not patient.is_in_sight:
            return
        if patient.posture is Posture.LYING and patient.claim >= SURE:
            bed.infer(patient.box.padded(patient.size))
        if bed.box is None:
            return
        distance = bed.distance(patient.centre)
        has_stayed = time - patient.settled_at >= TUNING.staying_seconds
        if self.state is State.PRESUMED:
            if distance < 1:
                self.off_bed = 0
                self._rest = patient.centre - bed.drift
                if patient.claim >= SURE or has_stayed:
                    self.state = State.IN_BED
            return
        self.off_bed = how_far_off(patient, bed, self._rest + bed.drift)
        self._is_off = self.off_bed > 0.5
        if self.off_bed == 0 and patient.posture is Posture.LYING and distance < 0.7:
            self._rest = patient.centre - bed.drift
        if self._is_off and patient.claim < TUNING.least_claim / 2:
            self.state = State.OUT_OF_BED
        elif patient.claim >= TUNING.least_claim:
            self.state = State.IN_BED
        if self.state is State.OUT_OF_BED:
            self.off_bed = 1
