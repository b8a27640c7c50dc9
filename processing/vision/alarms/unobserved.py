"""When an event would have gone unnoticed, and why."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..pose.track import Sight
from .events import Event

NO_BED, BED_NOT_LOOKED_FOR = "no bed found under the patient", "the bed was not looked for"
PLACE_KNOWN = (Sight.SEEN, Sight.NO_POSE)


def is_watched(event: Event, readings: np.ndarray) -> np.ndarray:
    """For each reading, whether the event would have been noticed in it."""
    if event.measure.may_be_absent:
        return readings["sight"] == Sight.SEEN
    return np.isfinite(event.measure.values_in(readings)).any(axis=1)


def main_reason(event: Event, sight: np.ndarray, seconds: np.ndarray, *, looked_for_bed: bool) -> str:
    """Why an event went unobserved, from the frames in which it did: the reason that lasted longest."""
    if event.measure.is_from_boxes and not looked_for_bed:
        return BED_NOT_LOOKED_FOR
    lasted: defaultdict[str, float] = defaultdict(float)
    for cause, total in enumerate(np.bincount(sight, seconds)):
        lasted[_reason(event, Sight(cause))] += total
    return max(lasted, key=lambda reason: lasted[reason])


def _reason(event: Event, sight: Sight) -> str:
    if event.measure.is_from_boxes and sight in PLACE_KNOWN:
        return NO_BED
    return "too little of the body visible" if sight == Sight.SEEN else sight.reason


def unobservable_in(reading: np.void, events: Sequence[Event]) -> tuple[list[Event], str]:
    """The events that the overlay and `aura watch` call unobservable in one reading, and why.

    A missing bed counts only if nothing else is looked for, or a room without one would be called so all the time.
    """
    sight = int(reading["sight"])
    from_pose = [event for event in events if not event.measure.is_from_boxes]
    if from_pose and sight == Sight.SEEN:
        return [], ""
    unseen = [
        event
        for event in events
        if not event.measure.is_from_boxes or (math.isnan(reading[event.measure.field]) and not reading[event.key])
    ]
    return unseen, _reason(unseen[0], Sight(sight)) if unseen else ""
