"""A picture painted once and stamped on every frame."""

import math

import cv2
import numpy as np

from .geometry import Placement
from .painter import Painter

_OVERSAMPLING = 1.5  # keeps a rotated sprite sharp without aliasing under bilinear sampling


def sprite_painter(top_left: complex, bottom_right: complex, pixels_per_metre: float) -> Painter:
    """A painter on a clear picture that spans these two corners, in metres, for making a `Sprite`."""
    scale = pixels_per_metre * _OVERSAMPLING
    extent = (bottom_right - top_left) * scale
    return Painter((math.ceil(extent.real), math.ceil(extent.imag)), Placement(-top_left * scale, scale))


class Sprite:
    """What a painter has painted, trimmed to the part that is not clear."""

    def __init__(self, painter: Painter) -> None:
        pixels = cv2.convertScaleAbs(painter.pixels)
        left, top, width, height = cv2.boundingRect((pixels[..., 3] > 1).astype(np.uint8))
        self._pixels = pixels[top : top + max(1, height), left : left + max(1, width)].copy()
        self._scale = abs(painter.view.axis)
        self._corner = (complex(left, top) - painter.view.origin) / self._scale  # metres

    def stamp(self, frame: np.ndarray, placement: Placement, *, side: int = 1, stretch: float = 1) -> None:
        """Draws on an RGB frame. `side` -1 mirrors the sprite's x axis and `stretch` scales its y axis."""
        across, down = placement.axis * side / self._scale, placement.axis * 1j * stretch / self._scale
        origin = placement(complex(self._corner.real * side, self._corner.imag * stretch))
        height, width = self._pixels.shape[:2]
        corners = [origin + across * x + down * y for x in (-1, width) for y in (-1, height)]
        xs, ys = [int(corner.real) for corner in corners], [int(corner.imag) for corner in corners]
        left, top = max(0, min(xs)), max(0, min(ys))
        region = frame[top : max(0, max(ys) + 1), left : max(0, max(xs) + 1)]
        if not region.size:
            return
        matrix = np.array([[across.real, down.real, origin.real - left], [across.imag, down.imag, origin.imag - top]])
        warped = cv2.warpAffine(self._pixels, matrix, (region.shape[1], region.shape[0]))
        clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(warped, 3)), cv2.COLOR_GRAY2RGB)
        region[:] = cv2.add(cv2.multiply(region, clear, scale=1 / 255), cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB))
