"""Which pixels have changed, on a small grey copy of the picture with the light evened out."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from .crops import YUV_BLACK, Pyramid

LONG_SIDE = 320  # pixels, whatever the video's resolution
EDGE_SHIFT = 0.5  # pixels
MIN_CONTRAST = 0.07  # of the local brightness; a smaller difference is shade or compression
NOISE_MARGIN = 7  # times the median difference between two samples
MIN_DIFFERENCE = 3.0  # grey levels
DARK_LEVEL = 6  # grey levels above black that the brightest parts must reach


@dataclass(frozen=True)
class Grey:
    pixels: np.ndarray  # as bright as the first sample was, however the room's light has changed since
    gain: float  # with the offset, what that took
    offset: float
    floor: float  # the smallest difference that is not noise
    scale: float  # its pixels for each of the picture's
    is_dark: bool = False

    @cached_property
    def tolerance(self) -> np.ndarray:
        """How much each pixel may differ for no reason. An edge may also shift a little, with breath or tremor."""
        edges = cv2.morphologyEx(self.pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return cv2.scaleAdd(edges, EDGE_SHIFT / 2, cv2.max(self.pixels * MIN_CONTRAST, np.array([self.floor])))

    def changed(self, earlier: "Grey", window: tuple[slice, slice] = np.s_[:, :], *, times: float = 1) -> np.ndarray:
        tolerance = np.minimum(self.tolerance[window], earlier.tolerance[window])
        return np.abs(self.pixels[window] - earlier.pixels[window]) > tolerance * times

    def halved(self) -> "Grey":
        return replace(self, pixels=self.pixels[::2, ::2].copy(), scale=self.scale / 2)

    def changed_share(self, earlier: "Grey", centre: np.ndarray, radius: float) -> float:
        """Of the square around `centre`, in the picture's pixels. Nothing changes outside the picture."""
        x, y, reach = centre[0] * self.scale, centre[1] * self.scale, max(2.0, radius * self.scale)
        rows, columns = (slice(max(0, round(at - reach)), max(0, round(at + reach))) for at in (y, x))
        return np.count_nonzero(self.changed(earlier, (rows, columns))) / (2 * reach) ** 2


class LightMeter:
    def __init__(self, long_side: int = LONG_SIDE) -> None:
        self.long_side = long_side
        self._last: np.ndarray | None = None  # a sparse grid of the last sample
        self._reference: np.ndarray | None = None  # the same, renewed seldom so that slow drifts cannot creep in

    def grey(self, pyramid: Pyramid) -> Grey:
        scale = self.long_side / max(pyramid.size)
        pixels = _small(pyramid, scale)
        grid = pixels[1::7, 1::7].ravel()
        if _quantile(grid, 0.98) < DARK_LEVEL:
            return Grey(pixels, 1, 0, 255, scale, is_dark=True)
        if self._reference is None or self._last is None:
            self._reference = self._last = grid
        gain, offset = _relighting(grid, self._reference)
        grid = grid * gain + offset
        lit = grid >= _quantile(grid, 0.3)  # Black is clipped, and so looks free of noise.
        noise = _quantile(np.abs(grid - self._last)[lit], 0.5)
        self._last = grid
        if _quantile(np.abs(grid - self._reference), 0.5) > _quantile(grid, 0.5) * MIN_CONTRAST / 2:
            self._reference = grid
        return Grey(pixels * gain + offset, gain, offset, max(MIN_DIFFERENCE * gain, NOISE_MARGIN * noise), scale)


def _relighting(now: np.ndarray, then: np.ndarray) -> tuple[float, float]:
    """The gain and offset that make most of `now` look like `then`. Whatever has moved is left out of the fit."""
    kept = np.ones(len(now), bool)
    for _ in range(3):
        gain = float((then[kept].std() + 1) / (now[kept].std() + 1))
        offset = float(then[kept].mean() - gain * now[kept].mean())
        error = np.abs(now * gain + offset - then)
        kept = error <= _quantile(error, 0.7)
    return gain, offset


def in_the_light_of(grey: Grey, pyramid: Pyramid) -> Grey:
    """The grey copy of a retouched picture, given that of the picture itself."""
    return replace(grey, pixels=_small(pyramid, grey.scale) * grey.gain + grey.offset)


def _small(pyramid: Pyramid, scale: float) -> np.ndarray:
    size = [max(4, round(length * scale)) for length in pyramid.size]
    small = cv2.resize(pyramid.plane(0, 1 / scale), size).astype(np.float32)
    return cv2.GaussianBlur(small, (3, 3), 0) - YUV_BLACK[0]


def _quantile(values: np.ndarray, share: float) -> float:
    rank = int(len(values) * share)
    return float(np.partition(values, rank)[rank])
