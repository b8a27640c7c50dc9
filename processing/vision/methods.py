"""The pose estimator and the rules that go with each profile's method."""

from typing import Protocol

import numpy as np

from .picture import Picture
from .pose.graph import GraphPose
from .profiles import Profile
from .rules.paper import PaperRules
from .rules.readings import Rules


class Pose(Protocol):
    """Follows one video, frame by frame."""

    model_sha256: str

    def observe(self, picture: Picture) -> np.ndarray: ...

    def close(self) -> None: ...


def pose_for(profile: Profile) -> Pose:
    return GraphPose()


def rules_for(profile: Profile, source_size: tuple[int, int]) -> Rules:
    return PaperRules(profile, source_size)
