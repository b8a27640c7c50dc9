"""When staff were in the picture, and how much care that adds up to. Times are seconds of video."""

import csv
import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import median_low
from typing import Any, TextIO

LONGEST_GAP = 2.0  # seconds; a nurse missed for no longer than this has not left
SHORTEST_VISIT = 1.0  # seconds; anything briefer is a false detection
HOUR = 3600  # seconds


def staff_intervals(times: Sequence[float], present: Sequence[bool], duration: float) -> list[tuple[float, float]]:
    """The visits, as start and end, from whether staff were `present` at each of `times`.

    Each sample stands for the time until the next one or the video's end, but not for a gap in the video.
    """
    spans: list[tuple[float, float]] = []
    ends = [*times, duration][1:]
    steps = [end - start for start, end in zip(times, ends, strict=True)]
    usual = median_low(steps) if steps else 0
    for start, end, seen in zip(times, ends, present, strict=True):
        if end - start > usual + LONGEST_GAP:
            end = start + usual
        if seen and start < duration:
            visit_start = start
            if spans and round(start - spans[-1][1], 3) <= LONGEST_GAP:
                visit_start, _ = spans.pop()
            spans.append((float(visit_start), float(min(end, duration))))
    return [(start, end) for start, end in spans if round(end - start, 3) >= SHORTEST_VISIT]


def care_summary(times: Sequence[float], present: Sequence[bool], duration: float) -> dict[str, Any]:
    """The visits, the minutes of care, and both by the hour, ready for JSON.

    Hours count from 0 at the video's start. A visit belongs to the hour it starts in; its minutes are shared out.
    """
    visits = staff_intervals(times, present, duration)
    hours = []
    for hour in range(max(1, math.ceil(duration / HOUR))):
        opens, closes = hour * HOUR, (hour + 1) * HOUR
        seconds = sum(max(0.0, min(end, closes) - max(start, opens)) for start, end in visits)
        started = sum(opens <= start < closes for start, _ in visits)
        hours.append({"hour": hour, "visits": started, "care_minutes": round(seconds / 60, 3)})
    return {
        "visits": [{"start": round(start, 3), "end": round(end, 3)} for start, end in visits],
        "care_minutes": round(sum(end - start for start, end in visits) / 60, 3),
        "hours": hours,
    }


def write_intervals_csv(visits: Iterable[Mapping[str, float]], file: TextIO) -> None:
    """Writes a row for each of the `visits` that `care_summary` gives. `file` is open for text, with `newline=""`."""
    writer = csv.writer(file)
    writer.writerow(["start_seconds", "end_seconds", "duration_seconds"])
    for visit in visits:
        writer.writerow(f"{value:.3f}" for value in (visit["start"], visit["end"], visit["end"] - visit["start"]))
