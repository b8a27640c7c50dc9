"""One upright frame, as YUV 4:2:0 planes that NumPy and OpenCV use without a copy."""

from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np

TIME_BASE = Fraction(1, 90_000)  # seconds per tick of every frame's pts


@dataclass(frozen=True)
class Picture:
    frame: av.VideoFrame
    time: float  # seconds since the first frame

    @property
    def planes(self) -> list[np.ndarray]:
        """Y, U and V, in limited range. U and V have half the width and height."""
        return [
            np.frombuffer(memoryview(plane), np.uint8).reshape(plane.height, plane.line_size)[:, : plane.width]
            for plane in self.frame.planes
        ]


def even(length: float) -> int:
    return max(2, int(length / 2 + 0.25) * 2)
