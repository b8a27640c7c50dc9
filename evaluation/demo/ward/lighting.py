"""The room's light and the camera's noise."""

import bisect
import math

import cv2
import numpy as np

from .options import Options, random_stream

# At night a camera turns to infrared and raises its gain, so the picture is brighter than in dim light, but noisier.
_BRIGHTNESS = {"day": 1.0, "dim": 0.58, "night": 0.8, "changing": 1.0}
_NOISE = {"day": 1.2, "dim": 2.0, "night": 4.0, "changing": 1.8}  # standard deviation in grey levels
_NOISE_MEAN = 32  # lets an unsigned plane hold negative noise
_NOISE_SLACK = 2**16  # spare values, so that each frame reads the one plane at its own offset


def _glare(options: Options) -> np.ndarray:
    """Grey levels that a low sun adds: a haze everywhere, and a patch that burns out."""
    rng = random_stream(options.seed, "glare")
    width, height = options.size
    rows, columns = np.ogrid[:height, :width]
    distance = np.hypot(columns - rng.uniform(0.15, 0.85) * width, rows - rng.uniform(0.1, 0.6) * height)
    added = rng.uniform(20, 45) + rng.uniform(110, 170) * np.exp(-((distance / (rng.uniform(0.2, 0.35) * width)) ** 2))
    return cv2.cvtColor(added.astype(np.uint8), cv2.COLOR_GRAY2RGB)


class Lighting:
    """One scene's brightness over time, with its glare and its camera's noise."""

    def __init__(self, options: Options) -> None:
        rng = random_stream(options.seed, "light")
        self._options = options
        self._base = _BRIGHTNESS[options.light] * rng.uniform(0.9, 1.0)
        self._drift_period = rng.uniform(9, 20)  # seconds
        self._starts_lit = bool(rng.random() < 0.6)
        self._switches = [rng.uniform(0.25, 0.75) * min(options.duration, 6)]
        while self._switches[-1] < options.duration:
            self._switches.append(self._switches[-1] + rng.uniform(4, 40))
        width, height = options.size
        grain = random_stream(options.seed, "noise").standard_normal(width * height + _NOISE_SLACK, np.float32)
        self._noise = np.clip(np.rint(grain * _NOISE[options.light]) + _NOISE_MEAN, 0, 255).astype(np.uint8)
        self._channels = 1 if options.light == "night" else 3
        self._noise = np.repeat(self._noise, self._channels)
        self._glare = _glare(options) if options.glare else None

    def _brightness(self, t: float) -> float:
        if self._options.light != "changing":
            return self._base
        lit = self._starts_lit == (bisect.bisect(self._switches, t) % 2 == 0)
        return self._base * (0.92 if lit else 0.55) * (1 + 0.12 * math.sin(math.tau * t / self._drift_period))

    def expose(self, picture: np.ndarray, index: int) -> np.ndarray:
        """Frame `index` as the camera records it. `picture` is overwritten."""
        if self._glare is not None:
            cv2.add(picture, self._glare, dst=picture)
        is_grey = self._channels == 1
        signal = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if is_grey else picture
        # An odd stride visits every offset before it repeats one.
        offset = index * 40503 % _NOISE_SLACK * self._channels
        noise = self._noise[offset : offset + signal.size].reshape(signal.shape)
        cv2.addWeighted(signal, self._brightness(index / self._options.fps), noise, 1, -_NOISE_MEAN, dst=signal)
        return cv2.cvtColor(signal, cv2.COLOR_GRAY2RGB, dst=picture) if is_grey else picture
