"""One upright frame, as YUV 4:2:0 planes that NumPy and OpenCV use without a copy."""

from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np

TIME_BASE = Fraction(1, 90_000)  # seconds per tick of every frame's pts
YUV_BLACK = (16, 128, 128)
LONGEST_FRAME_SECONDS = 1.5  # a longer wait for the next frame is a gap, in which a whole reach could be missed


@dataclass(frozen=True)
class Picture:
    """A decoded frame with its place in the video."""

    frame: av.VideoFrame
    time: float  # seconds since the first frame
    follows_restart: bool = False  # The recorder was off before it, for an unknown time.

    @property
    def planes(self) -> list[np.ndarray]:
        """Y, U and V, in limited range. U and V have half the width and height."""
        return [
            np.frombuffer(memoryview(plane), np.uint8).reshape(plane.height, plane.line_size)[:, : plane.width]
            for plane in self.frame.planes
        ]


def black(size: tuple[int, int], time: float) -> Picture:
    """A new black picture of `size`, as width and height."""
    picture = Picture(av.VideoFrame(*size, "yuv420p"), time)
    for plane, level in zip(picture.planes, YUV_BLACK, strict=True):
        plane[:] = level
    return picture


def even(length: float) -> int:
    """A length as an even number of pixels, at least 2, as YUV 4:2:0 needs. An odd whole number is rounded down."""
    return max(2, int(length / 2 + 0.25) * 2)
