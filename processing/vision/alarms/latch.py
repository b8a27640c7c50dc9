"""Turns a flickering condition into an alarm that comes on once and goes off once."""

import math


class Latch:
    """On once the condition has held for `persistence` seconds, net of its gaps, and until `hold` after that ends."""

    def __init__(self, *, persistence: float, hold: float) -> None:
        self._persistence, self._hold = persistence, hold
        self._evidence = 0.0  # seconds
        self._time, self._was_met = 0.0, False
        self._confirmed_at = -math.inf

    def update(self, time: float, met: bool) -> bool:
        """Takes the next sample of the condition, and returns whether the alarm is on."""
        elapsed = time - self._time
        # The time between two samples counts only if both agree, so one odd sample is never enough.
        if met and self._was_met:
            self._evidence = min(self._persistence, self._evidence + elapsed)
        elif not met:
            self._evidence = max(0.0, self._evidence - elapsed / 3)
        self._time, self._was_met = time, met
        if met and self._evidence >= self._persistence - 1e-4:
            self._confirmed_at = time
        return time - self._confirmed_at <= self._hold
