"""What a result says about how its landmarks were made."""

import json
from typing import Any

from .alarms.profiles import Profile, StableProfile
from .room.setup import tracker_setup
from .room.weights import HOW_TO_GET

NO_DETECTOR = (
    "The detector's weights were missing, so the bed and staff may have been missed, or the wrong person followed."
)
KEYS = ("tracker", "missing", "from_blurred_copy")  # of a result


def uses_tracker(profile: Profile) -> bool:
    """Whether the profile's landmarks come from the tracker, which looks for the bed and tells patient from staff."""
    return isinstance(profile, StableProfile)


def provenance_now(profile: Profile, *, from_blurred_copy: bool = False) -> dict[str, Any]:
    """The part of a result that describes landmarks which are estimated now. It is empty without the tracker."""
    if not uses_tracker(profile):
        return {}
    tracker = json.loads(json.dumps(tracker_setup()))  # as it reads once stored, so that the two compare equal
    provenance = {"tracker": tracker}
    if tracker["detector_sha256"] is None:
        provenance["missing"] = f"{NO_DETECTOR} {HOW_TO_GET}"
    if from_blurred_copy:
        provenance["from_blurred_copy"] = True
    return provenance


def provenance_in(result: dict[str, Any]) -> dict[str, Any]:
    """The part of a stored result that describes its landmarks. AURA 0.1.0 stored none."""
    return {key: result[key] for key in KEYS if key in result}


def without_tuning(result: dict[str, Any]) -> dict[str, Any]:
    """The result without the tracker's tuning values, which are larger than all the rest of a short clip's."""
    if "tracker" not in result:
        return result
    return result | {"tracker": {name: value for name, value in result["tracker"].items() if name != "tuning"}}
