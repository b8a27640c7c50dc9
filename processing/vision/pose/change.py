"""Which pixels have changed, on a thumbnail of the picture with the light evened out."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from ..tuning import TUNING
from ..video.picture import YUV_BLACK
from .crops import Pyramid

LONG_SIDE = 320  # pixels, whatever the video's resolution
GRID = np.s_[:, 1::7, 1::7]  # the pixels from which the light is measured


@dataclass(frozen=True)
class Thumbnail:
    """A small copy of one picture, corrected for the room's light, to compare with an earlier one."""

    # Brightness, then warmth (V minus U), which tells a hand from a gown of the same brightness.
    # Both are as in the first sample's light, however the room's has changed since.
    planes: np.ndarray
    gain: float  # The planes were multiplied by this to correct the light,
    offsets: np.ndarray  # and these were then added, one to each.
    floors: list[float]  # for each plane, the smallest difference that is not noise
    scale: float  # its pixels for each of the picture's
    is_dark: bool = False

    @cached_property
    def tolerance(self) -> np.ndarray:
        """How much each pixel may differ for no reason. An edge may also shift a little, with breath or tremor."""
        shade = self.planes[0] * TUNING.least_contrast
        edges = (cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) for plane in self.planes)
        pairs = zip(edges, self.floors, strict=True)
        return np.array([cv2.scaleAdd(edge, TUNING.edge_shift / 2, np.maximum(shade, floor)) for edge, floor in pairs])

    def changed(self, earlier: Thumbnail, window: tuple[slice, slice] = np.s_[:, :], *, times: float = 1) -> np.ndarray:
        """A mask of the pixels in `window` that differ from `earlier` by more than `times` their tolerance."""
        both = slice(None), *window
        tolerance = np.minimum(self.tolerance[both], earlier.tolerance[both])
        brightness, warmth = np.abs(self.planes[both] - earlier.planes[both]) > tolerance * times
        return brightness | warmth

    def changed_share(self, earlier: Thumbnail, centre: np.ndarray, radius: float) -> float:
        """The share that has changed of the square around `centre`.

        `centre` and `radius` are in the picture's pixels. Nothing changes outside the picture.
        """
        x, y = float(centre[0]) * self.scale, float(centre[1]) * self.scale
        reach = max(2.0, radius * self.scale)
        rows = slice(max(0, round(y - reach)), max(0, round(y + reach)))
        columns = slice(max(0, round(x - reach)), max(0, round(x + reach)))
        return np.count_nonzero(self.changed(earlier, (rows, columns))) / (2 * reach) ** 2

    def halved(self) -> Thumbnail:
        """The same thumbnail at half the width and height."""
        return replace(self, planes=self.planes[:, ::2, ::2].copy(), scale=self.scale / 2)

    def remade(self, pyramid: Pyramid, *, finer: int = 1) -> Thumbnail:
        """The thumbnail of this picture, or a retouched version of it, with the same correction for light.

        One that is some times `finer` averages fewer pixels, and so is noisier.
        """
        planes = _shrunk(pyramid, self.scale * finer) * self.gain + self.offsets
        floors = [floor * finer**0.5 for floor in self.floors]
        return replace(self, planes=planes, floors=floors, scale=self.scale * finer)


class LightMeter:
    """Follows the room's light through one video, and makes thumbnails in which it seems not to change."""

    def __init__(self, long_side: int = LONG_SIDE) -> None:
        self._long_side = long_side
        self._last: np.ndarray | None = None  # the last sample's grid
        self._reference: np.ndarray | None = None  # the same, renewed seldom so that slow drifts cannot creep in

    def thumbnail(self, pyramid: Pyramid) -> Thumbnail:
        """The thumbnail of the video's next sample. One that is too dark to measure has `is_dark` set."""
        scale = self._long_side / max(pyramid.size)
        planes = _shrunk(pyramid, scale)
        grid = planes[GRID].reshape(2, -1)
        if _quantile(grid[0], 0.98) < TUNING.dark_level:
            return Thumbnail(planes, 1, np.zeros(1), [255, 255], scale, is_dark=True)
        if self._reference is None or self._last is None:
            self._reference = self._last = grid
        gain, offset = _relighting(grid[0], self._reference[0])
        offsets = np.array([offset, _quantile(self._reference[1] - grid[1] * gain, 0.5)], np.float32)[:, None, None]
        grid = grid * gain + offsets[:, 0]
        lit = grid[0] >= _quantile(grid[0], 0.3)  # Black is clipped, and so looks free of noise.
        noises = [_quantile(differences[lit], 0.5) for differences in np.abs(grid - self._last)]
        self._last = grid
        if _quantile(np.abs(grid[0] - self._reference[0]), 0.5) > _quantile(grid[0], 0.5) * TUNING.least_contrast / 2:
            self._reference = grid
        floors = [max(TUNING.least_difference * gain, TUNING.noise_margin * noise) for noise in noises]
        return Thumbnail(planes * gain + offsets, gain, offsets, floors, scale)


def _relighting(now: np.ndarray, then: np.ndarray) -> tuple[float, float]:
    """The gain and offset that make most of `now` look like `then`. Whatever has moved is left out of the fit."""
    kept = np.ones(len(now), bool)
    for _ in range(3):
        gain = float((then[kept].std() + 1) / (now[kept].std() + 1))
        offset = float(then[kept].mean() - gain * now[kept].mean())
        error = np.abs(now * gain + offset - then)
        kept = error <= _quantile(error, 0.7)
    return gain, offset


def _shrunk(pyramid: Pyramid, scale: float) -> np.ndarray:
    size = [max(4, round(length * scale)) for length in pyramid.size]
    y, u, v = (cv2.resize(pyramid.plane(index, 1 / scale), size).astype(np.float32) for index in range(3))
    return np.array([cv2.GaussianBlur(plane, (3, 3), 0) for plane in (y - YUV_BLACK[0], v - u)])


def _quantile(values: np.ndarray, share: float) -> float:
    rank = int(len(values) * share)
    return float(np.partition(values, rank)[rank])
