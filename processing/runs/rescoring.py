"""Scores from a run's stored landmarks, with no video and no pose model."""

from typing import Any

import numpy as np
from django.core.exceptions import ValidationError

from ..models import VERSION, Run, Video
from ..vision.alarms.profiles import Profile
from ..vision.alarms.scores import timeline
from ..vision.methods import model_hash_for, rescore
from ..vision.pose.track import BadLandmarks, Track
from ..vision.provenance import provenance_in, provenance_now, uses_tracker
from .recent_tracks import recent_track


def load_track(run: Run) -> Track:
    """Reads the run's stored landmarks. Raises BadLandmarks if a later version stored them."""
    with run.landmarks.open("rb") as file:
        return Track.load(file)


def run_with_landmarks(video: Video, profile: Profile, bed: list[float] | None) -> Run | None:
    """The newest run whose landmarks are what this profile's pose would give now, or None.

    Without an original, those of an older version, model or tracker must do, or those from the blurred copy.
    """
    runs = video.runs.all()
    if video.original:
        runs = runs.filter(aura_version=VERSION, model_sha256=model_hash_for(profile))
    for run in runs:
        has_same_bed = run.bed_region == bed or not uses_tracker(profile)
        is_good_enough = not video.original or is_up_to_date(run)
        if run.profile_values["method"] == profile.method and has_same_bed and is_good_enough:
            return run
    return None


def is_up_to_date(run: Run) -> bool:
    """Whether the run's landmarks came from the original, by the tracker as it is set up now if they need it."""
    recorded, now = provenance_in(run.result), provenance_now(run.profile)
    return recorded.get("tracker") == now.get("tracker") and "from_blurred_copy" not in recorded


def rescored(run: Run, profile: Profile) -> tuple[np.ndarray, dict[str, Any]]:
    """The readings of a run's landmarks under a profile, and their summary. Refuses landmarks of a later version."""
    try:
        return rescore(recent_track(run), profile)
    except BadLandmarks as refusal:
        raise ValidationError(str(refusal)) from refusal


def rescored_timeline(run: Run, profile: Profile) -> dict[str, Any]:
    """The timeline and summary that the run would have under a profile. Refuses a profile of another method."""
    if profile.method != run.profile.method:
        raise ValidationError(f"This run's landmarks serve only {run.profile.method} profiles. Reprocess the video.")
    readings, summary = rescored(run, profile)
    return timeline(readings, profile) | summary
