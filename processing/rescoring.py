"""Scores from a run's stored landmarks, with no video and no pose model."""

import numpy as np

from .models import Run
from .vision.profiles import Profile
from .vision.rules.choice import rules_for
from .vision.track import Track


def load_track(run: Run) -> Track:
    with run.landmarks.open("rb") as file:
        return Track.load(file)


def readings_of(track: Track, profile: Profile) -> np.ndarray:
    return rules_for(profile, track.source_size).read(track.observations)
