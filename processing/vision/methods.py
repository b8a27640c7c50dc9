"""The methods of finding alarms. This is the one place where a profile's `method` picks its pose and its rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .alarms.gaps import RulesAcrossGaps
from .alarms.paper import PaperRules
from .alarms.profiles import Profile
from .alarms.readings import Rules, without_circles
from .alarms.stable import StableRules
from .alarms.summary import summarise
from .pose.bed_region import BedRegion
from .pose.estimator import PoseEstimator
from .pose.graph import GraphPose
from .pose.models import full_landmark_model, model_hash, paper_landmark_model
from .pose.track import Track
from .room.tracker import PatientTracker


@dataclass(frozen=True, kw_only=True)
class Method:
    """A way from pictures to alarms. Its parameters are the profile class with the same name in PROFILE_CLASSES."""

    new_estimator: Callable[[BedRegion | None], PoseEstimator]
    new_rules: Callable[[Any, tuple[int, int]], Rules]  # from a profile of this method and the video's size
    landmark_model: Callable[[], Path]


METHODS = {
    "stable": Method(new_estimator=PatientTracker, new_rules=StableRules, landmark_model=full_landmark_model),
    # The paper follows whoever MediaPipe finds, wherever the bed is.
    "paper": Method(new_estimator=lambda bed: GraphPose(), new_rules=PaperRules, landmark_model=paper_landmark_model),
}


def pose_for(profile: Profile, bed: BedRegion | None = None) -> PoseEstimator:
    """A new estimator for one video, with its networks loaded. The caller closes it."""
    return METHODS[profile.method].new_estimator(bed)


def model_hash_for(profile: Profile) -> str:
    """The SHA-256 of the landmark model that the profile's estimator would use, without loading that."""
    return model_hash(METHODS[profile.method].landmark_model())


def rules_for(profile: Profile, source_size: tuple[int, int]) -> RulesAcrossGaps:
    """New rules for one video of this upright size in pixels."""
    return RulesAcrossGaps(partial(METHODS[profile.method].new_rules, profile, source_size))


def rescore(track: Track, profile: Profile) -> tuple[np.ndarray, dict[str, Any]]:
    """Returns a stored track's readings under a profile, without their circles, and their summary."""
    rules = rules_for(profile, track.source_size)
    packed = bytearray()  # It grows in place, where joining arrays would hold every reading twice.
    for batch in track.observations.batches():
        packed += without_circles(rules.read(batch)).tobytes()
    last_gap = without_circles(rules.gap_until(track.duration))
    packed += last_gap.tobytes()
    readings = np.frombuffer(packed, last_gap.dtype)
    summary = summarise(
        readings,
        duration=track.duration,
        profile=profile,
        zone_names=rules.zone_names,
        looked_for_bed=track.looked_for_bed,
    )
    return readings, summary
