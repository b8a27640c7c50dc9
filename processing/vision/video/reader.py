"""Decoding a video into upright pictures that carry video time."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from types import TracebackType
from typing import Self

import av
from av.codec.context import Flags
from av.packet import Packet

from .clock import Clock, frame_rate, stamp_of
from .picture import TIME_BASE, Picture
from .probe import BadVideo, OpenedVideo, check_length, open_video
from .upright import Upright

RATE_PACKETS = 120  # the first packets of a file, on which its frame rate is measured
CUT_OFF_SLACK = 0.5  # seconds; valid files often end a few frames before their declared length
EXCERPT_MARGIN = 5  # seconds decoded on each side of an excerpt, since frames are stored out of order
MOST_HELD_PACKETS = 2000  # since the last keyframe; more are decoded rather than kept in memory


class VideoReader:
    """Goes once through a video, in one of three ways: every picture, `glances`, or `excerpts`.

    A packet that cannot be decoded is left out. A file that is cut off raises BadVideo when its end is reached.
    `threads=0` lets the decoder use every core.
    """

    def __init__(self, opened: OpenedVideo, *, threads: int = 1, downscale_to: int | None = None) -> None:
        self._opened, self._container, self._stream = opened, opened.container, opened.stream
        self._stream.codec_context.thread_type = "AUTO"
        self._stream.codec_context.thread_count = threads
        time_base = self._stream.time_base or TIME_BASE
        self._time_base = Fraction(time_base.numerator, time_base.denominator)
        self.declared_seconds = opened.declared_seconds
        self.format_name = self._container.format.name
        self.duration = 0.0  # seconds decoded so far, to the end of the last frame
        self.progress = 0.0  # share of a file that has been read
        self._demuxed_seconds = 0.0
        self._origin: float | None = None  # the first frame's own timestamp, in seconds
        self._has_skipped = False  # whether the decoder was told to leave frames out
        self._is_wanted: Callable[[float], bool] = lambda time: True
        try:
            packets = self._demuxed()
            opening = list(islice(packets, RATE_PACKETS if opened.size_bytes else 0))  # A live stream cannot wait.
            self.rate = frame_rate(self._stream.guessed_rate or self._stream.average_rate, opening)
            self._clock = Clock(self._time_base, self.rate)
            packets = self._clock.restamped(chain(opening, packets))
            self._frames = self._timed(self._decoded(self._needed(packets)))
            self._first = next(self._frames)
        except BaseException:
            self._container.close()
            raise
        self._new_upright = partial(Upright, self._first, self._stream.sample_aspect_ratio, downscale_to)
        upright = self._new_upright()
        self.size, self.source_size = upright.size, upright.source_size

    @classmethod
    def from_file(cls, path: Path, *, threads: int = 1, downscale_to: int | None = None) -> Self:
        """A reader for the file at `path`, to use in a `with` block. Raises BadVideo as `open_video` does."""
        return cls(open_video(path), threads=threads, downscale_to=downscale_to)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._container.close()

    def __iter__(self) -> Iterator[Picture]:
        return self._pictures(chain([self._first], self._frames))

    def glances(self, every_seconds: float) -> Iterator[Picture]:
        """A few pictures a second, decoded as cheaply as the codec allows. Good for measuring, not for showing."""
        self._stream.codec_context.skip_frame = "NONREF"
        self._has_skipped = True
        periods = groupby(chain([self._first], self._frames), lambda frame: ((frame.time or 0) + 1e-3) // every_seconds)
        return self._pictures(next(frames) for _, frames in periods)

    def excerpts(
        self, stretches: Sequence[tuple[float, float]], on_packet: Callable[[], None]
    ) -> Iterator[tuple[int, Iterator[Picture]]]:
        """For each of these successive stretches that holds a picture: its index, and its pictures.

        What lies between them is read but not decoded. Seeking would go wrong where the recorder's clock does.
        """
        starts = [start for start, _ in stretches]

        def index_at(time: float, margin: float = 0) -> int | None:
            index = bisect_right(starts, time + margin + 1e-3) - 1
            return index if index >= 0 and time + 1e-3 < stretches[index][1] + margin else None

        def is_wanted(time: float) -> bool:
            on_packet()
            return index_at(time, EXCERPT_MARGIN) is not None

        self._is_wanted = is_wanted
        groups = groupby(self, lambda picture: index_at(picture.time))
        return ((index, pictures) for index, pictures in groups if index is not None)

    def skip_to_keyframes(self, skipping: bool) -> None:
        """Tells the decoder to leave out all but keyframes, or to stop doing so. A live feed catches up this way."""
        self._stream.codec_context.skip_frame = "NONKEY" if skipping else "DEFAULT"
        self._has_skipped |= skipping

    def _demuxed(self) -> Iterator[Packet]:
        """The video's packets, as they are stored."""
        # Matroska declares one length for all its streams, and the sound may run longer than the picture.
        sound = [] if self._stream.duration else self._container.streams.audio
        streams = (self._stream, *sound)
        is_last_short = False
        try:
            for packet in self._container.demux(streams):
                if not packet.size or packet.stream is None:
                    continue
                origin = (packet.stream.start_time or 0) if packet.stream.duration else 0
                end = float((stamp_of(packet) + (packet.duration or 0) - origin) * packet.time_base)
                self._demuxed_seconds = max(self._demuxed_seconds, end)
                self.progress = max(self.progress, (packet.pos or 0) / (self._opened.size_bytes or math.inf))
                is_last_short = packet.is_corrupt
                if packet.stream is self._stream:
                    yield packet
        except av.FFmpegError as error:
            raise self._cut_off() from error
        promised = self._opened.promised_seconds
        if promised and (is_last_short or self._demuxed_seconds < promised - CUT_OFF_SLACK):
            raise self._cut_off()

    def _needed(self, packets: Iterable[Packet]) -> Iterator[Packet]:
        """The packets of the wanted times, each run of them led up to from its keyframe."""
        held: list[Packet] = []
        for packet in packets:
            if packet.is_keyframe:
                held.clear()
            held.append(packet)
            if self._is_wanted(self._time_of(stamp_of(packet))) or len(held) > MOST_HELD_PACKETS:
                yield from held
                held.clear()

    def _decoded(self, packets: Iterable[Packet]) -> Iterator[av.VideoFrame]:
        """The packets' frames, without those that cannot be decoded. Raises BadVideo if that loses the end."""
        codec = self._stream.codec_context
        time = due_until = -math.inf
        for packet in chain(packets, [None]):  # None draws out the frames that the decoder still holds.
            if packet is not None and not packet.is_discard:
                time = self._time_of(stamp_of(packet))
            try:
                frames = codec.decode(packet)
            except av.FFmpegError:
                frames = []
                due_until = time
            if frames:
                # Otherwise one bad packet of HEVC costs every frame up to the next keyframe. This waits for a
                # first frame, so that a stream that starts between two keyframes does not open with grey ones.
                codec.flags |= Flags.output_corrupt
            if not self._has_skipped:
                due_until = time
            yield from frames
        if due_until > self.duration + CUT_OFF_SLACK:  # as when a copy broke off in a file of the full size
            raise self._cut_off()

    def _timed(self, frames: Iterable[av.VideoFrame]) -> Iterator[av.VideoFrame]:
        """Gives each frame its time since the first, in ticks of TIME_BASE, and later than the one before."""
        period = round(1 / self.rate / TIME_BASE)
        ticks = -period
        count = 0
        for frame in frames:
            stamp = frame.dts if frame.pts is None else frame.pts
            stamped = None
            if stamp is not None:
                seconds = float(stamp * self._time_base)
                if self._origin is None:
                    self._origin = seconds - count * period * TIME_BASE
                stamped = round((seconds - self._origin) / TIME_BASE)
            ticks = stamped if stamped is not None and stamped > ticks else ticks + period
            length = round(frame.duration * self._time_base / TIME_BASE)
            frame.pts = ticks
            frame.time_base = TIME_BASE
            frame.duration = length if length > period / 4 else period
            self.duration = float((ticks + frame.duration) * TIME_BASE)
            count += 1
            check_length(self.duration, self._opened.longest_seconds)
            yield frame
        if count < 2 and self.duration > self._demuxed_seconds - 2 / self.rate:
            raise BadVideo("The file is a still picture, not a video." if count else "No frame could be decoded.")

    def _pictures(self, frames: Iterator[av.VideoFrame]) -> Iterator[Picture]:
        upright = self._new_upright()
        try:
            for frame in chain(chain.from_iterable(map(upright.convert, frames)), upright.flush()):
                time = round(frame.time or 0.0, 5)
                yield Picture(frame, time, self._has_restarted_by(time))
        except av.FFmpegError as error:
            raise BadVideo("Its pixel format or colours cannot be converted. Export it as H.264.") from error

    def _has_restarted_by(self, time: float) -> bool:
        """Whether the recorder has restarted between the last `time` asked about and this one."""
        restarts = self._clock.restarts
        has_restarted = False
        while restarts and self._time_of(restarts[0]) < time + 1e-3:
            restarts.popleft()
            has_restarted = True
        return has_restarted

    def _time_of(self, stamp: int) -> float:
        return float(stamp * self._time_base) - (self._origin or 0)

    def _cut_off(self) -> BadVideo:
        promised = self._opened.promised_seconds
        readable = self.duration if self._origin is not None else self._demuxed_seconds
        of_whole = f" of its {promised:.1f} s" if promised else ""
        return BadVideo(f"The file is cut off or damaged: only {readable:.1f} s{of_whole} can be read.")
