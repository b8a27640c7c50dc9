"""The pose estimator that goes with a profile's method."""

from typing import Protocol

import numpy as np

from ..picture import Picture
from ..profiles import Profile
from .graph import GraphPose


class Pose(Protocol):
    """Follows one video, frame by frame."""

    model_sha256: str

    def observe(self, picture: Picture) -> np.ndarray: ...

    def close(self) -> None: ...


def pose_for(profile: Profile) -> Pose:
    return GraphPose()
