"""The pose estimator that goes with a profile's method."""

from typing import Protocol

import numpy as np

from ..picture import Picture
from ..profiles import PaperProfile, Profile
from .graph import GraphPose
from .search import BedRegion
from .tracker import PatientTracker


class Pose(Protocol):
    """Follows one video, frame by frame."""

    model_sha256: str

    def observe(self, picture: Picture) -> np.ndarray: ...

    def close(self) -> None: ...


def pose_for(profile: Profile, bed: BedRegion | None = None) -> Pose:
    return GraphPose() if isinstance(profile, PaperProfile) else PatientTracker(bed)
