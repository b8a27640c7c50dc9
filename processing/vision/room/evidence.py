"""What one look at a person says: whether she is the patient, and how far she is off the bed."""

import numpy as np

from ..pose.box import Box
from ..pose.landmarks import ANKLES, NOSE
from ..tuning import TUNING
from .bed import Bed
from .person import Person
from .posture import Posture, is_turned_away

# The grades of evidence. A claim rises or falls towards the grade of each look.
CERTAIN, LIKELY, POSSIBLE, NONE = 1.0, 0.8, 0.62, 0.0
SURE = 0.7  # a claim that only LIKELY or CERTAIN looks lead to


def evidence_for(time: float, person: Person, bed: Bed, picture: Box) -> float:
    """The grade of evidence that this person is the patient, from her place, her posture and whether she stays."""
    is_settled = not person.has_arrived or time - person.settled_at >= TUNING.staying_seconds
    if not bed.is_seen:
        return _without_a_bed(time, person, picture, is_settled=is_settled)
    if bed.distance(person.centre) >= 1:
        # The patient may have fallen before the video began, or the detector may have found the wrong bed.
        was_found_lying = person.posture is Posture.LYING and not person.has_arrived
        return POSSIBLE if was_found_lying and not bed.is_drawn and person.never_moved else NONE
    if person.posture is Posture.LYING:
        return CERTAIN
    if _is_in_front(person, bed):
        return NONE
    if person.body and is_turned_away(person.body):
        return POSSIBLE if person.posture is Posture.SITTING else NONE
    if person.posture is Posture.SITTING:
        return LIKELY
    if _lies_along(person, bed):
        if _is_seen_from_above(person):
            return POSSIBLE if person.never_moved and not person.has_arrived else NONE
        return POSSIBLE if person.has_arrived else LIKELY
    return POSSIBLE if person.posture is Posture.UPRIGHT and is_settled else NONE


def how_far_off(patient: Person, bed: Bed, rest: np.ndarray) -> float:
    """From 0, well on the bed, to 1, clear of it. She must also have gone some way from where she was at `rest`."""
    assert bed.box
    past_edge = bed.distance(patient.centre) - 1
    if _is_seen_from_above(patient) or (patient.posture is Posture.STANDING and not _lies_along(patient, bed)):
        past_edge = 1
    elif patient.box.width > patient.box.height:
        # She may sit on the very edge, but to lie there she needs her own width.
        past_edge = max(past_edge, bed.distance(patient.box.centre) - TUNING.lying_reach)
    gone = float(np.linalg.norm(patient.centre - rest)) / patient.size
    return float(np.clip(min(0.5 + 2 * past_edge, gone / TUNING.walking_step), 0, 1))


def _without_a_bed(time: float, person: Person, picture: Box, *, is_settled: bool) -> float:
    """Someone lying down is the patient. Failing that, whoever stays nearest the middle, at which the camera aims."""
    if person.posture is Posture.LYING:
        return CERTAIN
    if not is_settled and person.posture is not Posture.SITTING:
        return NONE
    off_centre = abs(float(person.box.centre[0] - picture.centre[0])) / picture.width
    grade = SURE - 0.02 - 0.8 * off_centre
    return max(grade, TUNING.least_claim + 0.02) if time - person.settled_at >= TUNING.first_check_seconds / 2 else grade


def _lies_along(person: Person, bed: Bed) -> bool:
    """Whether someone who looks upright could be lying in a bed that is seen from its foot or from above."""
    box = bed.box
    assert box
    if person.body:
        head, feet = person.body.points[NOSE, :2], person.body.points[ANKLES, 1].max()
    else:
        head, feet = person.centre - (0, 0.4 * person.box.height), person.box.bottom
    # Feet on the mattress are higher in the picture than the bed's own feet, unless both are out of it.
    are_feet_up = feet < box.bottom - box.height / 8 or (bed.is_cut_off_below and feet >= box.bottom - 2)
    return box.width < 1.8 * box.height and box.holds(head) and bool(are_feet_up)


def _is_seen_from_above(person: Person) -> bool:
    """Whether she stands with her head nearer the camera than her feet, which no one lying down does."""
    body = person.body
    return person.posture is Posture.STANDING and body is not None and body.bends.pitch > TUNING.pitch_degrees


def _is_in_front(person: Person, bed: Bed) -> bool:
    """Whether she is nearer the camera than the bed is, which puts her feet well below it."""
    assert bed.box
    return person.box.bottom - bed.box.bottom > TUNING.overhang * person.size
