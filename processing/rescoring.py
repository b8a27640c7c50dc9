"""Scores from a run's stored landmarks, with no video and no pose model."""

from typing import Any

import numpy as np
from django.core.exceptions import ValidationError

from .models import Run
from .vision.profiles import Profile
from .vision.rules.choice import rules_for
from .vision.summary import summarise
from .vision.timeline import timeline
from .vision.track import Track


def load_track(run: Run) -> Track:
    with run.landmarks.open("rb") as file:
        return Track.load(file)


def readings_of(track: Track, profile: Profile) -> np.ndarray:
    return rules_for(profile, track.source_size).read(track.observations)


def rescored_timeline(run: Run, profile: Profile) -> dict[str, Any]:
    if profile.method != run.profile.method:
        raise ValidationError(f"This run's landmarks serve only {run.profile.method} profiles. Reprocess the video.")
    track = load_track(run)
    rules = rules_for(profile, track.source_size)
    readings = rules.read(track.observations)
    summary = summarise(readings, duration=track.duration, profile=profile, zone_names=rules.zone_names)
    return timeline(readings, profile) | summary
