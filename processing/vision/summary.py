"""From readings to a clip's verdicts and episodes."""

from typing import Any

import numpy as np

from .profiles import Profile
from .track import SIDES, Sight

ALARM, QUIET, UNOBSERVABLE = "alarm", "quiet", "unobservable"


def summarise(readings: np.ndarray, *, duration: float, profile: Profile, zone_names: list[str]) -> dict[str, Any]:
    edges = np.append(readings["time"], duration)
    seconds = np.diff(edges)
    sight = readings["sight"]
    seen = sight == Sight.SEEN

    def interval(frames: slice) -> dict[str, Any]:
        return {"start": round(edges[frames.start], 3), "end": round(edges[frames.stop], 3)}

    def verdict(episodes: list[dict[str, Any]], watched: np.ndarray) -> dict[str, Any]:
        observed = seconds[watched].sum() / duration
        found = {"verdict": ALARM if episodes else QUIET, "episodes": episodes, "observed": round(observed, 3)}
        if not episodes and observed < profile.min_observed:
            cause = Sight(int(np.bincount(sight[~watched], seconds[~watched]).argmax()))
            reason = "too little of the body visible" if cause == Sight.SEEN else cause.reason
            found |= {"verdict": UNOBSERVABLE, "reason": reason}
        return found

    collisions = [interval(on) | closest_hand(readings[on], zone_names) for on in stretches(readings["collision"])]
    agitations = [
        interval(on) | {"peak": round(float(np.nan_to_num(readings["speed"][on]).max()), 3)}
        for on in stretches(readings["agitation"])
    ]
    unobserved = [
        interval(frames) | {"reason": cause.reason}
        for cause in Sight
        if cause != Sight.SEEN
        for frames in stretches(sight == cause)
    ]
    return {
        "duration": round(duration, 3),
        "observed": round(seconds[seen].sum() / duration, 3),
        "collision": verdict(collisions, seen),
        "agitation": verdict(agitations, np.isfinite(readings["speed"])),
        "staff": [interval(frames) for frames in stretches(readings["staff"])],
        "unobserved": sorted(unobserved, key=lambda stretch: stretch["start"]),
    }


def stretches(mask: np.ndarray) -> list[slice]:
    """Each run of consecutive true values."""
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(map(slice, changes[::2], changes[1::2]))


def closest_hand(readings: np.ndarray, zone_names: list[str]) -> dict[str, Any]:
    scores = np.nan_to_num(readings["scores"])
    frame, hand = np.unravel_index(scores.argmax(), scores.shape)
    zone = zone_names[readings["nearest_zone"][frame, hand]]
    return {"peak": round(float(scores[frame, hand]), 3), "hand": SIDES[hand], "zone": zone}
