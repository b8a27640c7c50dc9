"""Turns a flickering condition into an alarm that comes on once and goes off once."""

import math

import numpy as np

# Evidence is counted in whole microseconds, so that its sums are exact however a track is cut into batches.
TICKS_A_SECOND = 1_000_000
GAIN = 3  # Evidence grows this many times as fast as it fades.
SLACK = 1e-4  # seconds that the evidence may fall short, since frames' times are rounded


class Latch:
    """On once the condition has held for `persistence` seconds, net of its gaps, and until `hold` after that ends."""

    def __init__(self, *, persistence: float, hold: float) -> None:
        self._most = GAIN * round(persistence * TICKS_A_SECOND)
        self._enough = self._most - GAIN * round(SLACK * TICKS_A_SECOND)
        self._hold = hold
        self._evidence = 0
        self._time, self._was_met = 0.0, False
        self._confirmed_at = -math.inf

    def update(self, times: np.ndarray, met: np.ndarray, unknown: np.ndarray | None = None) -> np.ndarray:
        """Takes the next samples of the condition, and returns for each whether the alarm is on.

        A sample that is `unknown` is not `met`, but takes no evidence away either.
        """
        confirmed_at: np.ndarray | float = self._confirmed_at
        if self._evidence or met.any():
            is_confirmed = met & (self._evidence_after(self._steps(times, met, unknown), met) >= self._enough)
            confirmed_at = np.maximum.accumulate(np.where(is_confirmed, times, self._confirmed_at))
            self._confirmed_at = float(confirmed_at[-1])
        self._time, self._was_met = float(times[-1]), bool(met[-1])
        return times - confirmed_at <= self._hold

    def _steps(self, times: np.ndarray, met: np.ndarray, unknown: np.ndarray | None) -> np.ndarray:
        """What each sample adds to the evidence, or takes from it."""
        ticks = np.rint(np.concatenate([[self._time], times]) * TICKS_A_SECOND).astype(np.int64)
        # The time between two samples counts only if both agree, so one odd sample is never enough.
        rates = np.where(met, GAIN * np.concatenate([[self._was_met], met[:-1]]), -1)
        if unknown is not None:
            rates[unknown] = 0
        return rates * (ticks[1:] - ticks[:-1])

    def _evidence_after(self, steps: np.ndarray, met: np.ndarray) -> np.ndarray:
        """The running sum of the steps, held between none and the most.

        While `met` stays the same the sum moves one way only, so only the changes of `met` need a loop.
        """
        is_first = np.concatenate([[True], met[1:] != met[:-1]])
        offsets = []  # for each stretch: the evidence less the unbounded sum
        total = 0
        for step in np.add.reduceat(steps, np.flatnonzero(is_first)).tolist():
            offsets.append(self._evidence - total)
            total += step
            self._evidence = min(self._most, max(0, self._evidence + step))
        return (steps.cumsum() + np.array(offsets)[is_first.cumsum() - 1]).clip(0, self._most)
