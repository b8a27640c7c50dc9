"""What the rules conclude in each frame: the one type between rules, results and drawing."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np

from .events import EVENTS, Event


def new_readings(observations: np.ndarray, events: Sequence[Event], *, zones: int) -> np.ndarray:
    """One reading for each observation, with its time, sight and staff, nothing measured yet, and no alarm.

    Each event adds its measure, and a flag under its key that is set while its alarm is on.
    """
    readings = _blank_reading(tuple(event.key for event in events), zones).repeat(len(observations))
    for name in ("time", "sight", "staff"):
        readings[name] = observations[name]
    return readings


@cache
def _blank_reading(event_keys: tuple[str, ...], zones: int) -> np.ndarray:
    events = [EVENTS[key] for key in event_keys]
    # Circles are (x, y, radius) in the source's pixels, NaN when not seen. Pairs are (left, right).
    circles = [("zones", "f4", (zones, 3)), ("hands", "f4", (2, 3))]
    measures = [(event.measure.field, "f4", _shape_of_measure(event)) for event in events]
    alarms = [(event.key, "?") for event in events]
    fields = [("time", "f8"), ("sight", "u1"), ("staff", "?"), ("nearest_zone", "u1", (2,))]
    reading = np.zeros(1, [*fields, *circles, *measures, *alarms])
    for name, _, _ in (*circles, *measures):
        reading[name] = np.nan
    return reading


def _shape_of_measure(event: Event) -> tuple[int, ...]:
    series = len(event.measure.series)
    return (series,) if series > 1 else ()


def without_circles(readings: np.ndarray) -> np.ndarray:
    """A copy without the zones and hands, which only an overlay needs and which are over half of a reading."""
    names = [name for name in readings.dtype.names or () if name not in ("zones", "hands")]
    kept = np.empty(len(readings), [(name, readings.dtype[name]) for name in names])
    for name in names:
        kept[name] = readings[name]
    return kept


def events_in(readings: np.ndarray) -> list[Event]:
    """The events that the rules behind these readings looked for."""
    return [event for event in EVENTS.values() if event.key in (readings.dtype.names or ())]


class Rules(Protocol):
    """Rules look only at the past: however a track is cut into batches, the readings are the same."""

    events: list[Event]  # those that they look for
    zone_names: list[str]

    def read(self, observations: np.ndarray) -> np.ndarray:
        """Returns one reading for each of a video's next observations."""
