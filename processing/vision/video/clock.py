"""One running clock for a recorder's packets, whose own may be missing, restart or wrap."""

from collections import deque
from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np
from av import AVRational
from av.packet import Packet

from .picture import LONGEST_FRAME_SECONDS

WRAP_SECONDS = Fraction(2**33, 90_000)  # 26.5 hours, after which the timestamps of an MPEG stream start again
WRAP_SLACK_SECONDS = 60  # a jump this near to a whole turn of the clock is taken for one
JITTER_SECONDS = 0.5  # a clock that steps back further than this has restarted
USUAL_RATE = 25.0  # frames a second, which FFmpeg too assumes where a stream says nothing
RATE_TOLERANCE = 0.25  # share by which the declared rate may miss the measured one and still be believed


def frame_rate(declared: AVRational, packets: list[Packet]) -> float:
    """The declared frames a second, unless these packets' timestamps tell otherwise.

    A browser stamps its frames in milliseconds and declares no rate, so FFmpeg guesses 1000.
    """
    times = [float(packet.pts * packet.time_base) for packet in packets if packet.pts is not None]
    steps = np.diff(np.sort(times))
    steps = steps[steps <= LONGEST_FRAME_SECONDS]
    rate = float(declared or USUAL_RATE)
    if len(times) < len(packets) or not steps.any():
        return rate
    measured = round(1 / float(steps.mean()), 2)
    return rate if abs(rate / measured - 1) <= RATE_TOLERANCE else measured


class Clock:
    """Restamps a video stream's packets, in the order of decoding, so that time only runs forward.

    After a restart the frames follow on at once, since nothing says how long the recorder was off.
    A jump forward is kept: it is time without frames.
    """

    def __init__(self, time_base: Fraction, rate: float) -> None:
        # Everything here is in ticks of `time_base`.
        self._period = max(1, round(1 / rate / time_base))
        self._wrap = round(WRAP_SECONDS / time_base)
        self._wrap_slack = round(WRAP_SLACK_SECONDS / time_base)
        self._usual_steps = range(-round(JITTER_SECONDS / time_base), round(LONGEST_FRAME_SECONDS / time_base) + 1)
        self._offset = 0  # from the recorder's clock to this one
        self._decoded_at: int | None = None  # of the last packet
        self._shown_until: int | None = None  # the end of the latest frame so far
        self.restarts: deque[int] = deque()  # when the first frame after each is shown

    def restamped(self, packets: Iterable[Packet]) -> Iterator[Packet]:
        """Yields the same packets with new timestamps.

        Only after a jump does one wait for the next, to see whether the jump lasts.
        """
        source = iter(packets)
        ahead: Packet | None = None  # read already, to judge the one before it
        while True:
            packet = next(source, None) if ahead is None else ahead
            if packet is None:
                return
            ahead = next(source, None) if self._jumps(packet) else None
            if ahead is not None and ahead.dts is not None and not self._jumps(ahead):
                packet.pts = packet.dts = None  # Its own timestamp is damaged.
            self._restamp(packet)
            yield packet

    def _on_this_clock(self, stamp: int) -> int:
        """A recorder's timestamp with the restarts and wraps so far undone."""
        stamp += self._offset
        if self._decoded_at is None:
            return stamp
        turns = round((self._decoded_at - stamp) / self._wrap)
        unwrapped = stamp + turns * self._wrap
        return unwrapped if abs(unwrapped - self._decoded_at) < self._wrap_slack else stamp

    def _jumps(self, packet: Packet) -> bool:
        """Whether the packet is too far from the last one, either way, to be the next frame."""
        if packet.dts is None or self._decoded_at is None:
            return False
        return self._on_this_clock(packet.dts) - self._decoded_at not in self._usual_steps

    def _restamp(self, packet: Packet) -> None:
        if packet.dts is not None:
            shown_at = packet.dts if packet.pts is None else packet.pts
            if self._jumps(packet) and self._on_this_clock(packet.dts) < (self._decoded_at or 0):
                self._offset = (self._shown_until or 0) - shown_at
                self._decoded_at = packet.dts + self._offset
                self.restarts.append(shown_at + self._offset)
            self._decoded_at = packet.dts = self._on_this_clock(packet.dts)
        elif packet.pts is None:
            self._decoded_at = packet.dts = 0 if self._decoded_at is None else self._decoded_at + self._period
        if packet.pts is not None:
            packet.pts = self._on_this_clock(packet.pts)
        ends_at = stamp_of(packet) + self._period
        self._shown_until = ends_at if self._shown_until is None else max(self._shown_until, ends_at)


def stamp_of(packet: Packet) -> int:
    """When a packet is shown or, if that is not known, when it is decoded."""
    return (packet.dts if packet.pts is None else packet.pts) or 0
