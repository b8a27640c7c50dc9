"""Points, curves and placements.

A point is a complex number, x + iy with y downwards, so multiplying by `turn(a)` rotates it clockwise.
The room's unit is the metre. Its origin lies between the patient's shoulders, with x towards the
patient's left and y towards the feet.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

Points = Sequence[complex] | np.ndarray
Interval = tuple[float, float]  # start and end in seconds


def turn(degrees: float) -> complex:
    """The factor that rotates a point clockwise by `degrees`."""
    return cmath.rect(1, math.radians(degrees))


def ease(t: float, start: float, end: float) -> float:
    """0 before `start` and 1 after `end`, leaving and arriving at rest."""
    share = min(1.0, max(0.0, (t - start) / (end - start)))
    return share * share * (3 - 2 * share)


def sided(point: complex, side: int) -> complex:
    """A point given for the left of a body (side 1), mirrored for the right (side -1)."""
    return complex(point.real * side, point.imag)


def ellipse(centre: complex, x_radius: float, y_radius: float) -> np.ndarray:
    """The outline of an upright ellipse."""
    angles = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    return centre + x_radius * np.cos(angles) + 1j * y_radius * np.sin(angles)


def rounded_box(centre: complex, width: float, height: float, radius: float) -> np.ndarray:
    """The outline of an upright rectangle whose corners have this `radius`."""
    arc = radius * np.exp(1j * np.linspace(0, np.pi / 2, 7))
    x, y = width / 2 - radius, height / 2 - radius
    corners = (complex(x, y), complex(-x, y), complex(-x, -y), complex(x, -y))
    return centre + np.concatenate([corner + arc * 1j**quarter for quarter, corner in enumerate(corners)])


def capsule(start: complex, end: complex, start_radius: float, end_radius: float) -> np.ndarray:
    """The outline of a limb: a half circle at each end, joined by straight sides."""
    cap = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 10)) * (end - start) / abs(end - start)
    return np.concatenate([end + cap * end_radius, start - cap * start_radius])


def smooth(points: Points, *, closed: bool = True) -> np.ndarray:
    """Rounds a polygon or a path by Chaikin's corner cutting."""
    path = np.asarray(points, complex)
    for _ in range(3):
        here, following = (path, np.roll(path, -1)) if closed else (path[:-1], path[1:])
        cut = np.column_stack([0.75 * here + 0.25 * following, 0.25 * here + 0.75 * following]).ravel()
        path = cut if closed else np.concatenate([path[:1], cut, path[-1:]])
    return path


def symmetric(half: Points) -> np.ndarray:
    """A smooth outline from its left half, listed from top to bottom."""
    points = np.asarray(half, complex)
    return smooth(np.concatenate([points, -points[::-1].conj()]))


@dataclass(frozen=True)
class Placement:
    """Rotation, scale and shift from one frame of reference to another."""

    origin: complex
    axis: complex = 1  # where the unit x vector goes

    def __call__(self, point: complex) -> complex:
        """Where a point of the inner frame lies in the outer one."""
        return self.origin + self.axis * point

    def inner(self, child: Placement) -> Placement:
        """The placement of something that is placed as `child` within this frame."""
        return Placement(self(child.origin), self.axis * child.axis)


@dataclass(frozen=True)
class Box:
    """An oriented box in pixels, as OpenCV's rotated rectangles. It may reach past the picture's edge."""

    label: str  # bed, staff, devices or patient
    centre: tuple[float, float]
    size: tuple[float, float]  # width, height before rotation
    angle: float  # degrees clockwise


def enclose(label: str, points: Points, view: Placement) -> Box:
    """The box around `points`, upright in their own frame, as `view` shows it."""
    path = np.asarray(points, complex)
    low, high = complex(path.real.min(), path.imag.min()), complex(path.real.max(), path.imag.max())
    centre, size = view((low + high) / 2), (high - low) * abs(view.axis)
    return Box(label, (centre.real, centre.imag), (size.real, size.imag), math.degrees(cmath.phase(view.axis)))
