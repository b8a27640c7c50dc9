"""What one look at a person says: whether she is the patient, and how far she is off the bed."""

import numpy as np

from ..pose.box import Box
from ..pose.landmarks import ANKLES, NOSE
from ..tuning import TUNING
from .bed import Bed
from .person import Person, Posture

# The grades of evidence. A claim rises or falls towards the grade of each look.
CERTAIN, LIKELY, POSSIBLE, NONE = 1.0, 0.8, 0.62, 0.0
SURE = 0.7  # a claim that only LIKELY or CERTAIN looks lead to


def evidence_for(time: float, person: Person, bed: Bed, picture: Box) -> float:
    """The grade of evidence that this person is the patient, from her place, her posture and whether she stays."""
    is_settled = not person.has_arrived or time - person.settled_at >= TUNING.staying_seconds
    if not bed.is_seen:
        return _without_a_bed(person, picture, is_settled=is_settled)
    if bed.distance(person.centre) >= 1:
        # The patient may have fallen before the video began, or the detector may have found the wrong bed.
        was_found_lying = person.posture is Posture.LYING and not person.has_arrived
        return POSSIBLE if was_found_lying and not bed.is_drawn and person.never_moved else NONE
    if person.posture is Posture.LYING:
        return CERTAIN
    if _is_wholly_on(person, bed):
        return POSSIBLE if person.has_arrived else LIKELY
    if person.posture is Posture.SITTING:
        return NONE if _is_in_front(person, bed) else LIKELY
    return POSSIBLE if person.posture is Posture.UPRIGHT and is_settled and not _is_in_front(person, bed) else NONE


def how_far_off(patient: Person, bed: Bed, rest: np.ndarray) -> float:
    """From 0, well on the bed, to 1, clear of it. She must also have gone some way from where she was at `rest`."""
    assert bed.box
    gone = np.linalg.norm((bed.offset(patient.centre) - rest) * (bed.box.width / 2, bed.box.height / 2))
    is_on_her_feet = patient.posture is Posture.STANDING and not _is_wholly_on(patient, bed)
    outside = 1 if is_on_her_feet else 0.5 + 2 * (bed.distance(patient.centre) - 1)
    return float(np.clip(min(outside, gone / patient.size - 0.25), 0, 1))


def _without_a_bed(person: Person, picture: Box, *, is_settled: bool) -> float:
    """Someone lying down is the patient. Failing that, whoever stays nearest the middle, at which the camera aims."""
    if person.posture is Posture.LYING:
        return CERTAIN
    if not is_settled and person.posture is not Posture.SITTING:
        return NONE
    off_centre = float(np.abs((person.box.centre - picture.centre) / (picture.width, picture.height)).max())
    return max(TUNING.least_claim + 0.03, SURE - off_centre / 2 - 0.01)


def _is_wholly_on(person: Person, bed: Bed) -> bool:
    """Whether her head and her feet are both on the mattress."""
    if person.body:
        ends = person.body.points[NOSE, :2], person.body.points[ANKLES, :2].mean(axis=0)
    else:
        ends = tuple(person.centre + (0, side * 0.4 * person.box.height) for side in (-1, 1))
    head, feet = ends
    return bed.box.holds(head) and bed.distance(feet) < 1.1


def _is_in_front(person: Person, bed: Bed) -> bool:
    """Whether she is nearer the camera than the bed is, which puts her feet well below it."""
    assert bed.box
    return person.box.bottom - bed.box.bottom > TUNING.overhang * person.size
