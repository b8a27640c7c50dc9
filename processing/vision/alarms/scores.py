"""A video's scores over time: whole as `frames.csv`, and thinned to what a screen can show as a timeline."""

import csv
import math
from typing import IO, Any

import numpy as np

from ..pose.track import Sight
from .events import PAPER_EVENTS, Event
from .profiles import Profile
from .readings import events_in

MOST_POINTS = 1000  # of a timeline, not counting its gaps
ROWS_AT_ONCE = 4096  # of frames.csv. As text in memory, a row takes some 500 bytes.


def write_frames_csv(readings: np.ndarray, file: IO[str]) -> None:
    """Writes a row for each reading, with its scores and alarms. A score that is missing is blank, never zero.

    The columns of the paper's events are always in the same places, and blank if their alarm is switched off. Those of
    any other event follow if it was looked for.
    """
    writer = csv.writer(file)
    writer.writerow(_columns(readings[:0]))
    for start in range(0, len(readings), ROWS_AT_ONCE):
        writer.writerows(zip(*_columns(readings[start : start + ROWS_AT_ONCE]).values(), strict=True))


def _columns(readings: np.ndarray) -> dict[str, list[Any]]:
    columns = {"time": _as_cells(readings["time"]), "observed": (readings["sight"] == Sight.SEEN).astype(int).tolist()}
    columns |= _event_columns(readings, PAPER_EVENTS)
    for event in events_in(readings):
        if event.is_optional:
            columns |= _event_columns(readings, [event])
    return columns


def _event_columns(readings: np.ndarray, events: list[Event]) -> dict[str, list[Any]]:
    """The events' series, and then their alarms."""
    headings = [series.heading for event in events for series in event.measure.series]
    columns: dict[str, list[Any]] = {name: [""] * len(readings) for name in headings + [event.key for event in events]}
    for event in events_in(readings):
        if event in events:
            for series, values in zip(event.measure.series, event.measure.values_in(readings).T, strict=True):
                columns[series.heading] = _as_cells(values)
            columns[event.key] = readings[event.key].astype(int).tolist()
    return columns


def _as_cells(values: np.ndarray) -> list[str]:
    return ["" if math.isnan(value) else f"{value:.4f}" for value in values.tolist()]


def timeline(readings: np.ndarray, profile: Profile) -> dict[str, Any]:
    """Returns `time`, each series at those times, and each threshold.

    Each point is the highest score of the frames that it stands for, so no peak is lost. A missing score is None.
    """
    evenly = np.arange(0, len(readings), math.ceil(len(readings) / MOST_POINTS))
    gaps = np.flatnonzero(readings["sight"] == Sight.NO_PICTURE)[:MOST_POINTS]
    # A gap is a point of its own, which breaks the line.
    starts = np.unique(np.concatenate([evenly, gaps, np.minimum(gaps + 1, len(readings) - 1)]))
    points: dict[str, Any] = {"time": readings["time"][starts].round(3).tolist()}
    for event in profile.events:
        peaks = np.fmax.reduceat(event.measure.values_in(readings), starts).astype(float).round(3)
        for series, values in zip(event.measure.series, peaks.T.tolist(), strict=True):
            points[series.key] = [None if math.isnan(value) else value for value in values]
    return points | {event.measure.threshold: profile.threshold_of(event) for event in profile.events}
