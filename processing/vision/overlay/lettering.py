"""Words on a solid ground, as YUV tiles to copy onto a picture."""

from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..video.picture import even

Colour = tuple[int, int, int]  # red, green, blue


def planes_of(rgb: np.ndarray) -> list[np.ndarray]:
    """The Y, U and V planes of an RGB image whose sides are even."""
    height, width = rgb.shape[:2]
    packed = cv2.cvtColor(rgb, cv2.COLOR_RGB2YUV_I420)
    return [packed[:height], *packed[height:].reshape(2, height // 2, width // 2)]


@cache
def yuv(colour: Colour) -> list[int]:
    """The colour's value in each of the three planes."""
    return [int(plane[0, 0]) for plane in planes_of(np.full((2, 2, 3), colour, np.uint8))]


@lru_cache(maxsize=1024)
def tile(text: str, *, ground: Colour, ink: Colour, height: int, width: int | None = None) -> list[np.ndarray]:
    """The planes of one line of text. Without a `width` the tile is as wide as its text."""
    font = ImageFont.load_default(height * 0.66)
    padding = height * 0.3
    image = Image.new("RGB", (width or even(font.getlength(text) + 2 * padding), height), ground)
    ImageDraw.Draw(image).text((padding, height / 2), text, ink, font, anchor="lm", stroke_width=height / 70)
    return planes_of(np.asarray(image))


def paste(planes: list[np.ndarray], patch: list[np.ndarray], x: int, y: int) -> None:
    """Copies a tile onto a picture's planes. `x` and `y` are even. What does not fit is cut off."""
    for plane, source, step in zip(planes, patch, (1, 2, 2), strict=True):
        target = plane[y // step :, x // step :][: source.shape[0], : source.shape[1]]
        target[:] = source[: target.shape[0], : target.shape[1]]
