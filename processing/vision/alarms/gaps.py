"""Time without frames, which is neither calm nor part of an alarm."""

from collections.abc import Callable

import numpy as np

from ..pose.track import OBSERVATION, Sight
from ..video.picture import LONGEST_FRAME_SECONDS
from .readings import Rules, new_readings

FIRST_FRAME_SECONDS = 0.04  # how long a frame stands for until two have come in a row


class RulesAcrossGaps:
    """Gives each gap one reading of its own, with nothing seen, and starts the rules afresh after it."""

    def __init__(self, new_rules: Callable[[], Rules]) -> None:
        self._new_rules = new_rules
        self._rules = new_rules()
        self.zone_names = self._rules.zone_names
        self._last_time = np.nan
        self._frame_seconds = FIRST_FRAME_SECONDS  # the last ordinary step from one frame to the next

    def read(self, observations: np.ndarray) -> np.ndarray:
        """One reading an observation, and one more before each that follows a gap."""
        times = observations["time"]
        if times[-1] - self._last_time <= LONGEST_FRAME_SECONDS:
            return self._read_unbroken(observations)  # They are too close to the last frame to hold a gap.
        after_gaps = np.flatnonzero(np.diff(times, prepend=self._last_time) > LONGEST_FRAME_SECONDS)
        unbroken, *later = np.split(observations, after_gaps)
        readings = [self._read_unbroken(unbroken)] if len(unbroken) else []
        for unbroken in later:
            gap = self.gap_until(unbroken["time"][0])
            self._rules = self._new_rules()
            readings += [gap, self._read_unbroken(unbroken)]
        return np.concatenate(readings) if later else readings[0]

    def gap_until(self, time: float) -> np.ndarray:
        """The reading for a gap between the last frame and `time`, such as the video's end. Empty if there is none."""
        gap = new_readings(np.zeros(1, OBSERVATION), self._rules.events, zones=len(self.zone_names))
        gap["time"], gap["sight"] = self._last_time + self._frame_seconds, Sight.NO_PICTURE
        return gap if time - self._last_time > LONGEST_FRAME_SECONDS else gap[:0]

    def _read_unbroken(self, observations: np.ndarray) -> np.ndarray:
        times = observations["time"]
        before = float(times[-2]) if len(times) > 1 else self._last_time
        self._last_time = float(times[-1])
        if self._last_time - before <= LONGEST_FRAME_SECONDS:
            self._frame_seconds = self._last_time - before
        return self._rules.read(observations)
