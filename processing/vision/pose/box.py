"""An upright rectangle around a person or a bed."""

from typing import NamedTuple

import numpy as np


class Box(NamedTuple):
    """Its edges, in the picture's pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: np.ndarray) -> Box:
        """The smallest box that holds the points."""
        return cls(*points[:, :2].min(axis=0).tolist(), *points[:, :2].max(axis=0).tolist())

    @property
    def width(self) -> float:
        """From left to right."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """From top to bottom."""
        return self.bottom - self.top

    @property
    def length(self) -> float:
        """Its longer side."""
        return max(self.width, self.height)

    @property
    def area(self) -> float:
        """In square pixels, and 0 if its edges have crossed."""
        return max(0, self.width) * max(0, self.height)

    @property
    def centre(self) -> np.ndarray:
        """Its x and y."""
        return np.array([self.left + self.right, self.top + self.bottom]) / 2

    def holds(self, point: np.ndarray) -> bool:
        """Whether the point is in it or on its edge."""
        return bool(self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom)

    def padded(self, margin: float) -> Box:
        """The box with `margin` pixels more on every side."""
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def within(self, other: Box) -> Box:
        """The part of it that lies in the other box. That has no area if they do not meet."""
        return Box(*map(max, self[:2], other[:2], strict=True), *map(min, self[2:], other[2:], strict=True))

    def joined(self, other: Box) -> Box:
        """The smallest box that holds both."""
        return Box(*map(min, self[:2], other[:2], strict=True), *map(max, self[2:], other[2:], strict=True))

    def share_in(self, other: Box) -> float:
        """The share of its area that lies in the other box."""
        return self.within(other).area / max(self.area, 1)

    def overlap(self, other: Box) -> float:
        """The two boxes' intersection over union."""
        shared = self.within(other).area
        return shared / max(self.area + other.area - shared, 1)

    def window(self, scale: float) -> tuple[slice, slice]:
        """Its rows and columns in a copy of the picture at this scale."""
        left, top, right, bottom = (max(0, round(edge * scale)) for edge in self)
        return slice(top, bottom), slice(left, right)
