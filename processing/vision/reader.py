"""Decoding a video into upright pictures that carry video time."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, dropwhile, groupby, takewhile
from pathlib import Path
from types import TracebackType
from typing import Self

import av

from .picture import TIME_BASE, Picture
from .probe import BadVideo, Opened, check_length, open_video
from .upright import Upright

SEEK_MARGIN = 5  # seconds; formats without an index may land after the place asked for
CUT_OFF_SLACK = 0.5  # seconds; valid files often end a few frames before their declared length


class VideoReader:
    """Iterates once over a video's pictures. `threads=0` lets the decoder use every core."""

    def __init__(self, opened: Opened, *, threads: int = 1, downscale_to: int | None = None) -> None:
        self._container, self._stream = opened.container, opened.stream
        self._stream.thread_type = "AUTO"
        self._stream.thread_count = threads
        self.declared_seconds = opened.declared_seconds
        self.rate = float(self._stream.guessed_rate or self._stream.average_rate or 25)
        self.duration = 0.0  # seconds decoded so far, to the end of the last frame
        self._demuxed_seconds = 0.0
        self._longest_seconds = opened.longest_seconds
        self._origin: float | None = None  # the first frame's own timestamp
        self.format_name = self._container.format.name
        self._frames = self._decode()
        try:
            self._first = next(self._frames)
        except BaseException:
            self._container.close()
            raise
        self._new_upright = partial(Upright, self._first, self._stream.sample_aspect_ratio, downscale_to)
        upright = self._new_upright()
        self.size, self.source_size = upright.size, upright.source_size

    @classmethod
    def from_file(cls, path: Path, *, threads: int = 1, downscale_to: int | None = None) -> Self:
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
        periods = groupby(chain([self._first], self._frames), lambda frame: (frame.time + 1e-3) // every_seconds)
        return self._pictures(next(frames) for _, frames in periods)

    def between(self, start: float, end: float) -> Iterator[Picture]:
        """Seeks there, and times the pictures from `start`."""
        ticks = (self._origin or 0) + max(0, start - SEEK_MARGIN)
        self._container.seek(int(ticks / (self._stream.time_base or 1)), stream=self._stream)
        pictures = takewhile(lambda picture: picture.time < end, self._pictures(self._decode()))
        first: float | None = None
        for picture in dropwhile(lambda picture: picture.time < start - 1e-3, pictures):
            first = picture.time if first is None else first
            yield Picture(picture.frame, picture.time - first)

    def _pictures(self, frames: Iterator[av.VideoFrame]) -> Iterator[Picture]:
        upright = self._new_upright()
        try:
            for frame in chain(chain.from_iterable(map(upright.convert, frames)), upright.flush()):
                yield Picture(frame, round(frame.time or 0.0, 5))
        except av.FFmpegError as error:
            raise BadVideo("Its pixel format or colours cannot be converted. Export it as H.264.") from error

    def skip_to_keyframes(self, skipping: bool) -> None:
        self._stream.codec_context.skip_frame = "NONKEY" if skipping else "DEFAULT"

    def _decode(self) -> Iterator[av.VideoFrame]:
        period = round(1 / self.rate / TIME_BASE)
        ticks, count = -period, 0
        for frame in self._raw_frames():
            stamped = None
            if frame.time is not None:
                self._origin = frame.time if self._origin is None else self._origin
                stamped = round((frame.time - self._origin) / TIME_BASE)
            ticks = stamped if stamped is not None and stamped > ticks else ticks + period
            length = round(frame.duration * frame.time_base / TIME_BASE) if frame.time_base else 0
            frame.pts, frame.time_base, frame.duration = ticks, TIME_BASE, length or period
            self.duration = float((ticks + frame.duration) * TIME_BASE)
            count += 1
            check_length(self.duration, self._longest_seconds)
            yield frame
        if self.declared_seconds and self._demuxed_seconds < self.declared_seconds - CUT_OFF_SLACK:
            raise self._cut_off()
        if count < 2 and self.duration > self._demuxed_seconds - 2 / self.rate:
            raise BadVideo("The file is a still picture, not a video." if count else "No frame could be decoded.")

    def _raw_frames(self) -> Iterator[av.VideoFrame]:
        # Matroska declares one length for all its streams, and the sound may run longer than the picture.
        streams = [self._stream, *([] if self._stream.duration else self._container.streams.audio)]
        try:
            for packet in self._container.demux(streams):
                stamp = packet.dts if packet.pts is None else packet.pts
                if stamp is not None:
                    origin = (packet.stream.start_time or 0) if packet.stream.duration else 0
                    end = float((stamp + (packet.duration or 0) - origin) * packet.time_base)
                    self._demuxed_seconds = max(self._demuxed_seconds, end)
                if packet.stream is self._stream:
                    yield from self._stream.decode(packet)
        except av.FFmpegError as error:
            raise self._cut_off() from error

    def _cut_off(self) -> BadVideo:
        declared = f" of its {self.declared_seconds:.1f} s" if self.declared_seconds else ""
        return BadVideo(f"The file is cut off or damaged: only {self.duration:.1f} s{declared} can be read.")
