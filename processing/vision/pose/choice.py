"""The pose estimator that goes with a profile's method."""

from typing import Protocol

import numpy as np

from ..bed_region import BedRegion
from ..picture import Picture
from ..profiles import PaperProfile, Profile
from .graph import GraphPose
from .networks import load_both
from .tracker import PatientTracker


class Pose(Protocol):
    """Follows one video, frame by frame."""

    model_sha256: str

    def observe(self, picture: Picture) -> np.ndarray: ...

    def close(self) -> None: ...


def pose_for(profile: Profile, bed: BedRegion | None = None) -> Pose:
    return GraphPose() if isinstance(profile, PaperProfile) else PatientTracker(bed)


def load_networks(profile: Profile) -> None:
    if isinstance(profile, PaperProfile):
        GraphPose().close()
    else:
        load_both()
