"""Scores from a run's stored landmarks, with no video and no pose model."""

from typing import Any

import numpy as np
from django.core.exceptions import ValidationError

from ..models import VERSION, Run, Video
from ..vision.alarms.profiles import Profile
from ..vision.alarms.scores import timeline
from ..vision.methods import model_hash_for, rescore
from ..vision.pose.track import BadLandmarks, Track


def load_track(run: Run) -> Track:
    with run.landmarks.open("rb") as file:
        return Track.load(file)


def run_with_landmarks(video: Video, profile: Profile, bed: list[float] | None) -> Run | None:
    """A run whose landmarks are what this profile's pose would give now. Without an original, older ones must do."""
    runs = (
        video.runs.filter(aura_version=VERSION, model_sha256=model_hash_for(profile))
        if video.original
        else video.runs.all()
    )
    return next((run for run in runs if run.profile_values["method"] == profile.method and run.bed_region == bed), None)


def rescored(run: Run, profile: Profile) -> tuple[np.ndarray, dict[str, Any]]:
    """The readings of a run's landmarks under a profile, and their summary. Refuses landmarks of a later version."""
    try:
        return rescore(load_track(run), profile)
    except BadLandmarks as refusal:
        raise ValidationError(str(refusal)) from refusal


def rescored_timeline(run: Run, profile: Profile) -> dict[str, Any]:
    if profile.method != run.profile.method:
        raise ValidationError(f"This run's landmarks serve only {run.profile.method} profiles. Reprocess the video.")
    readings, summary = rescored(run, profile)
    return timeline(readings, profile) | summary
