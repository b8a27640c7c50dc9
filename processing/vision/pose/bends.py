"""How a body is bent in space, from the landmark network's estimate in metres."""

from typing import NamedTuple

import numpy as np

from .landmarks import ANKLES, HIPS, KNEES, SHOULDERS


class Bends(NamedTuple):
    """Angles in degrees. From a camera near the ceiling, only these tell standing from sitting or lying."""

    knee: float  # of the straighter leg; 0 is straight
    hip: float  # likewise
    pitch: float  # of the line from shoulders to ankles; above 0, the feet are farther from the camera

    @classmethod
    def of(cls, metres: np.ndarray) -> Bends:
        """The angles of landmarks in three dimensions."""
        chest = metres[SHOULDERS].mean(axis=0)
        trunk = metres[HIPS].mean(axis=0) - chest
        thighs = metres[KNEES] - metres[HIPS]
        shins = metres[ANKLES] - metres[KNEES]
        across, down, away = metres[ANKLES].mean(axis=0) - chest
        pitch = np.degrees(np.arctan2(away, np.hypot(across, down)))
        return cls(_least_angle(thighs, shins), _least_angle(thighs, trunk), float(pitch))


def _least_angle(one: np.ndarray, other: np.ndarray) -> float:
    lengths = np.linalg.norm(one, axis=-1) * np.linalg.norm(other, axis=-1)
    cosines = (one * other).sum(axis=-1) / (lengths + 1e-9)
    return float(np.degrees(np.arccos(min(1, cosines.max()))))
