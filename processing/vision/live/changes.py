"""The same pose and rules as for a file, reported as changes of state while they happen."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import cv2
import numpy as np

from ..alarms.profiles import Profile
from ..alarms.unobserved import unobservable_in
from ..methods import pose_for, rules_for
from ..pose.bed_region import BedRegion
from ..video.picture import Picture
from .feed import Connected, Feed, Lost, Trust

Change = dict[str, Any]  # one line of `aura watch`: something that started or ended, or news of the signal


def _change(name: str, state: str, seconds: float, **details: Any) -> Change:
    clock = datetime.now(UTC).isoformat(timespec="milliseconds")
    return {"event": name, "state": state, "time": round(seconds, 3), "clock": clock} | details


class Connection:
    """One unbroken stretch of video. `offset` is when it began, in seconds since the first one did."""

    def __init__(self, profile: Profile, bed: BedRegion | None, size: tuple[int, int], offset: float) -> None:
        self._pose, self._rules = pose_for(profile, bed), rules_for(profile, size)
        self._events = profile.events
        self._offset = self.time = offset
        self._active: dict[str, Change] = {}

    def see(self, picture: Picture) -> Iterator[Change]:
        """Yields what starts or ends with this picture."""
        for reading in self._rules.read(self._pose.observe(picture)[np.newaxis]):
            self.time = self._offset + float(reading["time"])
            yield from self._change_to(self._active_in(reading))

    def _active_in(self, reading: np.void) -> dict[str, Change]:
        """By name, all that is going on in the reading, each with the details that its start would give."""
        active: dict[str, Change] = {}
        for event in self._events:
            if reading[event.key]:
                active[event.key] = event.locate(np.array([reading]), self._rules.zone_names) if event.locate else {}
        unseen, reason = unobservable_in(reading, self._events)
        if unseen:
            active["unobservable"] = {"reason": reason}
        if reading["staff"]:
            active["staff"] = {}
        return active

    def close(self, reason: str) -> Iterator[Change]:
        """Ends all that is going on, and yields each end with the reason."""
        self._pose.close()
        yield from (end | {"reason": reason} for end in self._change_to({}))

    def _change_to(self, active: dict[str, Change]) -> Iterator[Change]:
        before, self._active = self._active, active
        yield from (_change(name, "end", self.time) for name in before if name not in active)
        yield from (
            _change(name, "start", self.time, **details) for name, details in active.items() if name not in before
        )


def watch(source: str, profile: Profile, bed: BedRegion | None, trust: Trust) -> Iterator[Change]:
    """Yields each change in a stream, for ever, or in a file until its end. Raises BadVideo for an unusable file."""
    cv2.setNumThreads(0)
    pose_for(profile).close()  # It loads the networks now, so that no frame is dropped meanwhile.
    connection: Connection | None = None
    began: float | None = None
    is_known_lost = False
    for message in Feed(source, trust):
        elapsed = 0.0 if began is None else time.monotonic() - began
        if isinstance(message, Connected):
            began, is_known_lost = time.monotonic() - elapsed, False
            connection = Connection(profile, bed, message.source_size, elapsed)
            yield _change("signal", "ok", elapsed)
        elif isinstance(message, Lost):
            if not is_known_lost:
                yield _change("signal", "lost", elapsed, reason=message.reason)
            if connection:
                yield from connection.close("signal lost")
            connection, is_known_lost = None, True
        elif connection:
            yield from connection.see(message)
    if connection:
        yield from connection.close("end of the recording")
        yield _change("signal", "ended", connection.time)
