"""Square, turned crops for the networks, cut straight from the YUV planes."""

import math
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from ..tuning import TUNING
from ..video.picture import YUV_BLACK
from .box import Box

# BT.601, limited range, to RGB from 0 to 1.
YUV_TO_RGB = np.array([[1.164, 0, 1.596], [1.164, -0.392, -0.813], [1.164, 2.017, 0]], np.float32) / 255
BODY_REGION = 2.5  # its side, in distances from the hips to the top of the body


@dataclass(frozen=True)
class Region:
    """A square in the picture's pixels. `angle` is how far its top is turned clockwise, in radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0
    mirrored: bool = False

    @classmethod
    def around_body(cls, hips: np.ndarray, top: np.ndarray) -> Region:
        """The region in which MediaPipe frames a body: centred on the hips, upright, with a quarter to spare."""
        across, down = (top - hips).tolist()
        return cls(float(hips[0]), float(hips[1]), BODY_REGION * math.hypot(across, down), math.atan2(across, -down))

    @property
    def hips_and_top(self) -> np.ndarray:
        """The two points from which `around_body` makes this region."""
        return self.to_picture(np.array([[0.5, 0.5], [0.5, 0.5 - 1 / BODY_REGION]]))

    @property
    def matrix(self) -> np.ndarray:
        """Maps (x, y, 1) in the crop, from 0 to 1, to the picture's pixels."""
        cos, sin = self.side * math.cos(self.angle), self.side * math.sin(self.angle)
        turn = np.array([[cos, -sin], [sin, cos]]) * (-1 if self.mirrored else 1, 1)
        return np.column_stack([turn, (self.x, self.y) - turn.sum(axis=1) / 2])

    def to_picture(self, points: np.ndarray) -> np.ndarray:
        """Points in the crop, from 0 to 1, as the picture's pixels."""
        matrix = self.matrix
        return points @ matrix[:, :2].T + matrix[:, 2]


class Crops(Protocol):
    """A picture that the networks can be shown parts of."""

    def crop(self, region: Region, pixels: int) -> np.ndarray:
        """The region as a square of `pixels` a side, in RGB from 0 to 1."""


class Pyramid:
    """A picture's planes, halved as often as a crop needs. Averaging keeps noise and aliasing out of small crops."""

    def __init__(self, planes: list[np.ndarray]) -> None:
        self.planes = planes
        self.size = planes[0].shape[1], planes[0].shape[0]
        self.box = Box(0, 0, *self.size)
        self._levels = [[plane] for plane in planes]

    def plane(self, index: int, shrink: float) -> np.ndarray:
        """The smallest version of a plane that still has a pixel for each `shrink` of the picture's."""
        levels = self._levels[index]
        level = max(0, int(math.log2(shrink / (2 if index else 1))))
        while len(levels) <= level and min(levels[-1].shape) >= 4:
            height, width = (length // 2 for length in levels[-1].shape)
            levels.append(
                cv2.resize(levels[-1][: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
            )
        return levels[min(level, len(levels) - 1)]

    def crop(self, region: Region, pixels: int) -> np.ndarray:
        """The region as a square of `pixels` a side, in RGB from 0 to 1. What lies outside the picture is black."""
        planes = []
        for index, black in enumerate(YUV_BLACK):
            plane = self.plane(index, region.side / pixels)
            matrix = region.matrix / 2 ** round(math.log2(self.size[0] / plane.shape[1]))
            matrix[:, :2] /= pixels
            matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5  # from pixel corners to pixel centres
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            planes.append(cv2.warpAffine(plane, matrix, (pixels, pixels), flags=flags, borderValue=[black]))
        return _brightened_rgb(planes)

    def cut(self, area: Box, size: tuple[int, int]) -> np.ndarray:
        """An area within the picture, resized to `size`, in RGB from 0 to 1."""
        windows = (plane[area.window(1 / step)] for plane, step in zip(self.planes, (1, 2, 2), strict=True))
        return _brightened_rgb([cv2.resize(window, size, interpolation=cv2.INTER_AREA) for window in windows])


def _brightened_rgb(planes: list[np.ndarray]) -> np.ndarray:
    to_rgb = YUV_TO_RGB * _gain(planes[0])
    rgb = cv2.transform(cv2.merge(planes).astype(np.float32), np.column_stack([to_rgb, -to_rgb @ YUV_BLACK]))
    return np.clip(rgb, 0, 1, out=rgb)


def _gain(luma: np.ndarray) -> float:
    """What brings the crop's highlights up to white, so that the networks see a dim room as a lit one."""
    sample = luma[::4, ::4].ravel()
    rank = int(sample.size * 0.98)
    highlight = int(np.partition(sample, rank)[rank]) - YUV_BLACK[0]
    return min(TUNING.most_gain, max(1.0, 200 / max(highlight, 1)))
