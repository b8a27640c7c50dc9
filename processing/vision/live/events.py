"""The same pose and rules as for a file, reported as changes of state while they happen."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import cv2
import numpy as np

from ..bed_region import BedRegion
from ..picture import Picture
from ..pose.choice import load_networks, pose_for
from ..profiles import Profile
from ..rules.choice import rules_for
from ..summary import closest_hand
from ..track import Sight
from .feed import Connected, Feed, Lost, Trust

Event = dict[str, Any]


def _event(name: str, state: str, seconds: float, **details: Any) -> Event:
    clock = datetime.now(UTC).isoformat(timespec="milliseconds")
    return {"event": name, "state": state, "time": round(seconds, 3), "clock": clock} | details


class Connection:
    """One unbroken stretch of video. `offset` is when it began, in seconds since the first one did."""

    def __init__(self, profile: Profile, bed: BedRegion | None, size: tuple[int, int], offset: float) -> None:
        self._pose, self._rules = pose_for(profile, bed), rules_for(profile, size)
        self._offset = self.time = offset
        self._active: dict[str, Event] = {}

    def see(self, picture: Picture) -> Iterator[Event]:
        for reading in self._rules.read(self._pose.observe(picture)[np.newaxis]):
            self.time = self._offset + float(reading["time"])
            active: dict[str, Event] = {}
            if reading["collision"]:
                active["collision"] = closest_hand(np.array([reading]), self._rules.zone_names)
            if reading["sight"] != Sight.SEEN:
                active["unobservable"] = {"reason": Sight(reading["sight"]).reason}
            yield from self._change_to(active | {name: {} for name in ("agitation", "staff") if reading[name]})

    def close(self, reason: str) -> Iterator[Event]:
        self._pose.close()
        yield from (event | {"reason": reason} for event in self._change_to({}))

    def _change_to(self, active: dict[str, Event]) -> Iterator[Event]:
        before, self._active = self._active, active
        yield from (_event(name, "end", self.time) for name in before if name not in active)
        yield from (
            _event(name, "start", self.time, **details) for name, details in active.items() if name not in before
        )


def watch(source: str, profile: Profile, bed: BedRegion | None, trust: Trust) -> Iterator[Event]:
    cv2.setNumThreads(0)
    load_networks(profile)  # Now, so that the first frames are not dropped while they load.
    connection: Connection | None = None
    began: float | None = None
    is_known_lost = False
    for message in Feed(source, trust):
        elapsed = 0.0 if began is None else time.monotonic() - began
        if isinstance(message, Connected):
            began, is_known_lost = time.monotonic() - elapsed, False
            connection = Connection(profile, bed, message.source_size, elapsed)
            yield _event("signal", "ok", elapsed)
        elif isinstance(message, Lost):
            if not is_known_lost:
                yield _event("signal", "lost", elapsed, reason=message.reason)
            if connection:
                yield from connection.close("signal lost")
            connection, is_known_lost = None, True
        elif connection:
            yield from connection.see(message)
    if connection:
        yield from connection.close("end of the recording")
        yield _event("signal", "ended", connection.time)
