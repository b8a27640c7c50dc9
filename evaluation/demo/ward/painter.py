"""Soft-shaded vector painting. It is too slow for every frame, so it makes the backdrop and the sprites."""

import copy

import cv2
import numpy as np

from .geometry import Placement, Points
from .palette import Colour

_FRACTION_BITS = 4  # OpenCV takes sub-pixel positions as fixed-point integers


def _fixed_point(pixels: np.ndarray) -> list[np.ndarray]:
    return [np.rint(np.column_stack([pixels.real, pixels.imag]) * 2**_FRACTION_BITS).astype(np.int32)]


def draw_line(image: np.ndarray, pixels: np.ndarray, colour: tuple[float, ...], width: float) -> None:
    """Draws a flat anti-aliased line, quick enough for every frame. Everything is in pixels."""
    cv2.polylines(image, _fixed_point(pixels), False, colour, max(1, round(width)), cv2.LINE_AA, _FRACTION_BITS)


def _blur(mask: np.ndarray, sigma: float) -> np.ndarray:
    """Nearly Gaussian, at a cost that does not grow with `sigma`."""
    if sigma < 2:
        return cv2.GaussianBlur(mask, (0, 0), sigma)
    side = int(sigma) * 2 + 1
    for _ in range(3):
        mask = cv2.blur(mask, (side, side))
    return mask


class Painter:
    """Paints in metres on a premultiplied RGBA picture, whose alpha also runs to 255."""

    def __init__(self, size: tuple[int, int], view: Placement) -> None:
        self.pixels = np.zeros((size[1], size[0], 4), np.float32)
        self.view = view

    def within(self, placement: Placement) -> Painter:
        """A painter on the same picture, in an object's own frame."""
        painter = copy.copy(self)
        painter.view = self.view.inner(placement)
        return painter

    def fill(
        self,
        outline: Points,
        colour: Colour,
        *,
        bulge: float = 0,
        shadow: float = 0,
        soft: float = 0,
        opacity: float = 1,
        width: float = 0,
    ) -> None:
        """Fills an outline or, given a `width`, strokes it as a path.

        `bulge` darkens the rim so that the shape looks rounded, `shadow` darkens what lies around it, and
        `soft` blurs its edge. Each is a distance in metres.
        """
        scale = abs(self.view.axis)
        points = self.view.origin + self.view.axis * np.asarray(outline, complex)
        margin = (3 * max(bulge, shadow, soft) + width) * scale + 3
        left, top = max(0, int(points.real.min() - margin)), max(0, int(points.imag.min() - margin))
        right, bottom = max(0, int(points.real.max() + margin)), max(0, int(points.imag.max() + margin))
        region = self.pixels[top:bottom, left:right]
        if not region.size:
            return
        mask = self._coverage(points - complex(left, top), region.shape[:2], width * scale)
        if soft:
            mask = _blur(mask, soft * scale)
        if shadow:
            self._lay(region, _blur(mask, shadow * scale) * 0.5, (10, 14, 26))
        self._lay(region, mask * opacity, colour)
        if bulge:
            rim = np.clip(1 - _blur(mask, bulge * scale), 0, 0.6) * mask
            self._lay(region, rim * 0.85, (colour[0] * 0.42, colour[1] * 0.38, colour[2] * 0.4))

    def fade_in(self, start: float, end: float) -> None:
        """Makes an upright picture transparent above y = `start`, so that it joins another without a seam."""
        y = (np.arange(len(self.pixels)) - self.view.origin.imag) / abs(self.view.axis)
        self.pixels *= np.clip((y - start) / (end - start), 0, 1).astype(np.float32)[:, None, None]

    @staticmethod
    def _coverage(points: np.ndarray, shape: tuple[int, ...], width: float) -> np.ndarray:
        # OpenCV's anti-aliasing fattens shapes by about a pixel; drawing at double size halves that.
        mask = np.zeros((shape[0] * 2, shape[1] * 2), np.uint8)
        if width:
            draw_line(mask, points * 2 + 0.5 + 0.5j, (255,), width * 2 - 1)
        else:
            cv2.fillPoly(mask, _fixed_point(points * 2 + 0.5 + 0.5j), (255,), cv2.LINE_AA, _FRACTION_BITS)
        return cv2.resize(mask, (shape[1], shape[0]), interpolation=cv2.INTER_AREA).astype(np.float32) / 255

    @staticmethod
    def _lay(region: np.ndarray, alpha: np.ndarray, colour: Colour) -> None:
        paint = cv2.merge([np.full_like(alpha, level) for level in (*colour, 255)])
        region[:] = cv2.blendLinear(paint, region, alpha, 1 - alpha)
