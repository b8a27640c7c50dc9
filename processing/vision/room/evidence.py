"""What one look at a person says: whether she is the patient, and how far she is off the bed."""

import numpy as np

from ..pose.box import Box
from ..pose.landmarks import ANKLES
from ..tuning import TUNING
from .bed import Bed
from .person import Person
from .posture import Posture, is_crouching, is_seen_standing, is_turned_away, posture_in

# The grades of evidence. Someone's claim to be the patient rises or falls towards the grade of each look.
CERTAIN, LIKELY, POSSIBLE, DOUBTFUL, NONE = 1.0, 0.8, 0.62, 0.35, 0.0
# Claims: one that may yet be true, one that makes a patient, and one that puts her surely in bed.
FAINT, ENOUGH, SURE = 0.25, 0.5, 0.7


def evidence_for(time: float, person: Person, bed: Bed, picture: Box) -> float:
    """The grade of evidence that this person is the patient, from her place, her posture and whether she stays."""
    stayed = time - person.settled_at
    if not bed.is_seen:
        return _without_a_bed(person, stayed, picture)
    if bed.distance(person.centre) >= 1 or _is_in_front(person, bed):
        return _beside_the_bed(person, bed)
    if person.posture is Posture.LYING:
        return CERTAIN
    if person.posture is Posture.BENDING:
        return NONE
    if is_turned_away(person.body):
        return POSSIBLE if person.posture is Posture.SITTING else NONE
    if person.posture is Posture.SITTING:
        return DOUBTFUL if person.has_arrived and is_crouching(person.body) else LIKELY
    if _lies_along(person, bed):
        if _is_seen_from_above(person):
            return NONE if person.has_arrived else POSSIBLE
        if person.has_arrived:
            return POSSIBLE if stayed >= TUNING.missing_seconds else DOUBTFUL
        return LIKELY
    if person.posture is Posture.STANDING:
        return NONE
    # Her legs are hidden, by the covers or by the bed that she stands behind.
    if person.has_arrived:
        return POSSIBLE if stayed >= TUNING.staying_seconds else NONE
    is_reclining = bed.box.padded(TUNING.overhang * person.size).holds(person.face.centre)
    return POSSIBLE if is_reclining or stayed >= TUNING.missing_seconds else DOUBTFUL


def how_far_off(patient: Person, bed: Bed, rest: np.ndarray) -> float:
    """From 0, well on the bed, to 1, clear of it. She must also have gone some way from where she was at `rest`."""
    past_edge = bed.distance(patient.centre) - 1
    steps = patient.steps_from(rest)
    if _is_seen_from_above(patient) or (patient.posture is Posture.STANDING and not _lies_along(patient, bed)):
        return float(min(steps.mean(), 1))
    if patient.box.width > patient.box.height:
        # She may sit on the very edge, but to lie there she needs her own width.
        reach = max(bed.distance(patient.box.centre), bed.distance(patient.trunk))
        past_edge = max(past_edge, reach - TUNING.lying_reach)
    return float(np.clip(min(0.5 + 2 * past_edge, steps.min()), 0, 1))


def _beside_the_bed(person: Person, bed: Bed) -> float:
    """Only someone who was found there can be the patient: she may have fallen earlier, or the bed may be wrong."""
    if person.has_arrived:
        return NONE
    if bed.is_drawn:
        return POSSIBLE if bed.box.holds(person.face.centre) and person.posture is not Posture.STANDING else NONE
    return POSSIBLE if person.posture is Posture.LYING and person.box.width > person.box.height else NONE


def _without_a_bed(person: Person, stayed: float, picture: Box) -> float:
    """Someone lying down is the patient. Failing that, whoever stays nearest the middle, at which the camera aims."""
    if person.posture is Posture.LYING:
        return CERTAIN
    has_sat_down = person.posture is Posture.SITTING and posture_in(person.box) is not Posture.STANDING
    if person.has_arrived and not has_sat_down and stayed < TUNING.admission_seconds:
        return NONE  # The bed may just have been overlooked.
    if (is_turned_away(person.body) or is_seen_standing(person.body)) and stayed < TUNING.first_check_seconds:
        return DOUBTFUL
    off_centre = abs(float(person.box.centre[0] - picture.centre[0])) / picture.width
    grade = (SURE + POSSIBLE) / 2 - off_centre * LIKELY
    return max(grade, ENOUGH + TUNING.claim_margin / 2) if stayed >= TUNING.claim_seconds else grade


def _lies_along(person: Person, bed: Bed) -> bool:
    """Whether someone who looks upright could be lying in a bed that is seen from its foot or from above."""
    box = bed.box
    feet = float(person.body.points[ANKLES, 1].max()) if person.body else person.box.bottom
    # Feet on the mattress are higher in the picture than the bed's own feet, unless both are out of it.
    are_feet_up = feet < box.bottom - box.height / 8 or bed.is_cut_off_at(feet)
    return (bed.is_drawn or box.width < TUNING.side_view * box.height) and box.holds(person.face.centre) and are_feet_up


def _is_seen_from_above(person: Person) -> bool:
    """Whether she stands with her head nearer the camera than her feet, which no one lying down does."""
    body = person.body
    return person.posture is Posture.STANDING and body is not None and body.bends.pitch > TUNING.pitch_degrees


def _is_in_front(person: Person, bed: Bed) -> bool:
    """Whether she is upright and nearer the camera than the bed is, which puts her feet well below it."""
    is_below = person.box.bottom - bed.box.bottom > TUNING.overhang * person.size
    return is_below and person.box.height > person.box.width
