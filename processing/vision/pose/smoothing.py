"""Filters that steady landmarks from frame to frame. Each passes its first values through unchanged."""

import math

import numpy as np

SPEED_CUTOFF = 1.0  # Hz


class LowPass:
    """An exponential moving average."""

    def __init__(self) -> None:
        self._average: np.ndarray | None = None

    def add(self, values: np.ndarray, *, weight: float | np.ndarray) -> np.ndarray:
        """Returns the average after these values, which count for `weight`, from 0 to 1."""
        self._average = values if self._average is None else self._average + weight * (values - self._average)
        return self._average


class OneEuro:
    """The 1€ filter of Casiez, Roussel and Vogel (2012): a low-pass that opens as the values move faster.

    `rate` and `least_cutoff` are in Hz. The cutoff rises by `beta` for each body size moved in a second.
    """

    def __init__(self, *, rate: float, least_cutoff: float, beta: float) -> None:
        self._rate, self._least_cutoff, self._beta = rate, least_cutoff, beta
        self._values, self._speed = LowPass(), LowPass()
        self._last: np.ndarray | None = None

    def add(self, values: np.ndarray, *, size: float) -> np.ndarray:
        """Returns the next frame's values, filtered. `size` is the body's, in the values' unit."""
        step = np.zeros_like(values) if self._last is None else values - self._last
        self._last = values
        speed = self._speed.add(step / size * self._rate, weight=self._weight(SPEED_CUTOFF))
        return self._values.add(values, weight=self._weight(self._least_cutoff + self._beta * np.abs(speed)))

    def _weight(self, cutoff: float | np.ndarray) -> float | np.ndarray:
        return 1 / (1 + self._rate / (math.tau * cutoff))
