"""How long after an event began its alarm came."""

from collections.abc import Sequence
from statistics import median

FARTHEST_SECONDS = 10  # between an onset and the start of an alarm that is about the same event
MARKING_SECONDS = 1  # a rater taps this late, so a short alarm may be over by then


def alarm_delay(onsets: Sequence[float], episodes: Sequence[tuple[float, float]]) -> float | None:
    """The median of the seconds from each rater's onset to the start of the episode that belongs to it.

    That is the episode that starts nearest to the onset, of those that start within FARTHEST_SECONDS of it and were
    not over by then. None if fewer than half of the onsets have one: the alarms were then about something else.
    """
    delays = []
    for onset in onsets:
        leads = (start - onset for start, end in episodes if end >= onset - MARKING_SECONDS)
        if near := [lead for lead in leads if abs(lead) <= FARTHEST_SECONDS]:
            delays.append(min(near, key=abs))
    return median(delays) if delays and 2 * len(delays) >= len(onsets) else None
