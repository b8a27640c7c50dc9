"""From readings to a clip's verdicts and episodes."""

from typing import Any

import numpy as np

from ..pose.track import Sight
from .events import ALARM, EVENTS, QUIET, UNOBSERVABLE, Event
from .profiles import Profile
from .unobserved import is_watched, main_reason


def summarise(
    readings: np.ndarray, *, duration: float, profile: Profile, zone_names: list[str], looked_for_bed: bool = True
) -> dict[str, Any]:
    """The result of a run, as `result.json` has it.

    Under each event's key are its verdict, its episodes and the share of the time in which it could be observed.
    An event that the profile does not look for has no key. `staff` and `unobserved` are lists of intervals.
    Times are seconds of video.
    """
    edges = np.append(readings["time"], duration)
    seconds = np.diff(edges)
    sight = readings["sight"].copy()  # Side by side they are quicker to go through.

    def interval(frames: slice) -> dict[str, Any]:
        return {"start": round(edges[frames.start], 3), "end": round(edges[frames.stop], 3)}

    def finding(event: Event) -> dict[str, Any]:
        episodes = [interval(on) | _details(event, readings[on], zone_names) for on in stretches(readings[event.key])]
        watched = is_watched(event, readings)
        observed = seconds[watched].sum() / duration
        found = {"verdict": ALARM if episodes else QUIET, "episodes": episodes, "observed": round(observed, 3)}
        if not episodes and observed < profile.min_observed:
            reason = main_reason(event, sight[~watched], seconds[~watched], looked_for_bed=looked_for_bed)
            found |= {"verdict": UNOBSERVABLE, "reason": reason}
        return found

    unobserved = [
        interval(frames) | {"reason": cause.reason}
        for cause in Sight
        if cause != Sight.SEEN
        for frames in stretches(sight == cause)
    ]
    return {
        "duration": round(duration, 3),
        "observed": round(seconds[sight == Sight.SEEN].sum() / duration, 3),
        **{event.key: finding(event) for event in profile.events},
        "staff": [interval(frames) for frames in stretches(readings["staff"])],
        "unobserved": sorted(unobserved, key=lambda stretch: stretch["start"]),
    }


def verdicts_in(summary: dict[str, Any]) -> dict[str, str]:
    """By event, the verdicts in what `summarise` returned."""
    return {key: summary[key]["verdict"] for key in EVENTS if key in summary}


def _details(event: Event, episode: np.ndarray, zone_names: list[str]) -> dict[str, Any]:
    if event.locate:
        return event.locate(episode, zone_names)
    return {"peak": round(float(np.nan_to_num(event.measure.values_in(episode)).max()), 3)}


def stretches(mask: np.ndarray) -> list[slice]:
    """Each run of consecutive true values."""
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return [slice(start, stop) for start, stop in zip(changes[::2], changes[1::2], strict=True)]
