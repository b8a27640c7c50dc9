"""Oriented boxes around the four things that the scene detector knows."""

from dataclasses import dataclass
from typing import Any, Self

import cv2
import numpy as np

LABELS = ("bed", "staff", "devices", "patient")
LEAST_VISIBLE = 0.15  # share of a box's area; less than this is mostly an empty corner


@dataclass(frozen=True, eq=False)
class SceneBox:
    """One labelled box, at any angle. Two boxes are equal only if they are the same object."""

    label: str
    score: float  # from 0 to 1; a box drawn as a label has 1
    corners: np.ndarray  # 4x2 pixels, in order around the box; they may lie outside the picture

    @classmethod
    def rotated(
        cls, label: str, score: float, centre: tuple[float, float], size: tuple[float, float], degrees: float
    ) -> Self:
        """A box of `size`, turned clockwise about its centre."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        upright = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]) * size
        return cls(label, score, upright @ np.array([[cos, sin], [-sin, cos]]) + centre)

    @property
    def rectangle(self) -> tuple[tuple[float, float], tuple[float, float], float]:
        """Centre, size and clockwise degrees, from -45 to 45."""
        first, second, third, fourth = (complex(x, y) for x, y in self.corners.tolist())
        centre = (first + second + third + fourth) / 4
        along = second - first
        width, height = abs(along), abs(third - second)
        quarter_turns, degrees = divmod(float(np.degrees(np.angle(along))) + 45, 90)
        size = (height, width) if quarter_turns % 2 else (width, height)
        return (centre.real, centre.imag), size, degrees - 45

    def moved(self, scale: float | tuple[float, float] = 1, shift: Any = 0) -> SceneBox:
        """A copy with its corners multiplied by `scale`, and then moved by `shift` pixels."""
        return SceneBox(self.label, self.score, self.corners * scale + shift)

    def as_json(self) -> dict[str, Any]:
        """The box as it is stored: its label, and its score and corners rounded."""
        return {"label": self.label, "score": round(self.score, 3), "corners": self.corners.round(1).tolist()}


def overlap(first: SceneBox, second: SceneBox) -> float:
    """The two boxes' intersection over union, from 0 to 1."""
    one, other = first.corners.astype(np.float32), second.corners.astype(np.float32)
    areas = cv2.contourArea(one), cv2.contourArea(other)
    shared = min(cv2.contourArea(_inside(one, other)), *areas)
    return shared / (sum(areas) - shared) if shared > 0 else 0.0


def visible_part(box: SceneBox, size: tuple[int, int]) -> SceneBox | None:
    """The box shrunk, at its own angle, to what a picture of `size` shows. None if that is next to nothing."""
    if (box.corners >= 0).all() and (box.corners <= size).all():
        return box
    shown = _inside(box.corners, np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size)
    _, (width, height), degrees = box.rectangle
    if cv2.contourArea(shown) <= LEAST_VISIBLE * width * height:
        return None
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    axes = np.array([[cos, sin], [-sin, cos]])
    low, high = (shown @ axes.T).min(axis=0), (shown @ axes.T).max(axis=0)
    return SceneBox.rotated(box.label, box.score, tuple((low + high) / 2 @ axes), tuple(high - low), degrees)


def _inside(outline: np.ndarray, window: np.ndarray) -> np.ndarray:
    """The part of a polygon that lies in a convex `window`, by Sutherland-Hodgman clipping.

    OpenCV's own gives wrong areas where two edges nearly coincide.
    """
    points = [complex(x, y) for x, y in outline.tolist()]
    frame = [complex(x, y) for x, y in window.tolist()]
    if ((frame[1] - frame[0]).conjugate() * (frame[2] - frame[1])).imag < 0:
        frame.reverse()
    for start, end in zip(frame, frame[1:] + frame[:1], strict=True):
        depths = [((end - start).conjugate() * (point - start)).imag for point in points]
        kept = []
        for index, (point, depth) in enumerate(zip(points, depths, strict=True)):
            before, depth_before = points[index - 1], depths[index - 1]
            if (depth >= 0) != (depth_before >= 0):
                kept.append(before + (point - before) * depth_before / (depth_before - depth))
            if depth >= 0:
                kept.append(point)
        points = kept
    return np.array([(point.real, point.imag) for point in points or [0j]], np.float32)
