"""The stretches of a recording with movement, from differences between frames."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ..pose.change import LightMeter, Thumbnail
from ..pose.crops import Pyramid
from .picture import Picture
from .probe import MAX_RECORDING_SECONDS, open_video
from .reader import VideoReader
from .writer import VideoWriter, whole_file

PADDING_SECONDS, MOST_PADDING_SECONDS = 10.0, 600.0
GLANCE_SECONDS = 0.4
LONG_SIDE = 160  # pixels
# Shares of the picture: a smaller change is a breath or a monitor's trace, and a larger one a lamp.
MOVING_SHARE, LAMP_SHARE = 0.002, 0.5
PERSON_SHARE = 0.02  # of the picture; while this much differs from before a visit, the visitor is still there
STANDING_SECONDS = 60.0  # the longest that such a visitor may stand still within one visit
PAUSE_SECONDS = 3.0  # someone who stands still this briefly has not left
DROPOUT_SECONDS = 10.0  # without a picture; a shorter gap stays inside its clip, where it is unobserved
LONGEST_CLIP_SECONDS = 3600.0


class Segment(NamedTuple):
    """A stretch of a recording, in seconds from its first frame."""

    start: float
    end: float


def open_recording(path: Path, *, threads: int) -> VideoReader:
    """A reader for a recording, which may be longer than a video that is analysed. Raises BadVideo."""
    return VideoReader(open_video(path, longest_seconds=MAX_RECORDING_SECONDS), threads=threads)


def find_motion(
    path: Path, *, padding: float, threads: int = 1, on_progress: Callable[[float], None] = lambda share: None
) -> list[Segment]:
    """The stretches with movement, in order, with `padding` seconds on each side.

    Neither they nor their padding reach into a dropout. Raises BadVideo.
    """
    cv2.setNumThreads(0)
    with open_recording(path, threads=threads) as reader:
        pieces = [_Piece(0.0)]
        for picture in reader.glances(GLANCE_SECONDS):
            if picture.time - pieces[-1].end > DROPOUT_SECONDS:
                pieces.append(_Piece(picture.time))
            pieces[-1].see(picture)
            on_progress(reader.progress)
        if reader.duration - pieces[-1].end < DROPOUT_SECONDS:
            pieces[-1].end = max(reader.duration, min(pieces[-1].end, reader.declared_seconds or math.inf))
    return [segment for piece in pieces for segment in piece.padded_movement(padding)]


def merged(segments: Iterable[Segment], *, gap: float) -> list[Segment]:
    """Joins segments that are at most `gap` seconds apart. They must come in order of their starts."""
    joined: list[Segment] = []
    for start, end in segments:
        if joined and start - joined[-1].end <= gap:
            earlier = joined.pop()
            start, end = earlier.start, max(end, earlier.end)
        joined.append(Segment(round(start, 3), round(end, 3)))
    return joined


class _Piece:
    """A part of a recording without a dropout, and the movement in it."""

    def __init__(self, start: float) -> None:
        self.start = self.end = start
        self._moments: list[Segment] = []
        self._light = LightMeter(LONG_SIDE)
        self._recent: deque[tuple[float, Thumbnail]] = deque(maxlen=3)
        self._was_changing = False
        self._moved_at = -math.inf
        self._before: Thumbnail | None = None  # the room just before the present stretch of movement began

    def see(self, picture: Picture) -> None:
        """Notes any movement up to this picture.

        A lamp that is switched changes the picture once. Movement changes it twice in a row.
        """
        time, recent = picture.time, self._recent
        thumbnail = self._light.thumbnail(Pyramid(picture.planes))
        self.end = time + GLANCE_SECONDS
        recent.append((time, thumbnail))
        is_changing = len(recent) > 1 and MOVING_SHARE < _changed_share(thumbnail, recent[-2][1]) < LAMP_SHARE
        if is_changing and self._was_changing:
            oldest_time, oldest = recent[0]
            # Someone who came in and stood still was there all along.
            is_same_visit = (
                self._before is not None
                and time - self._moved_at < STANDING_SECONDS
                and _changed_share(oldest, self._before) > PERSON_SHARE
            )
            self._moments.append(Segment(self._moved_at if is_same_visit else oldest_time, time))
            # Movement that was under way in the first picture has no picture of the room before it.
            if not is_same_visit and time - self._moved_at > PAUSE_SECONDS and oldest_time > self.start:
                self._before = oldest
            self._moved_at = time
        self._was_changing = is_changing

    def padded_movement(self, padding: float) -> list[Segment]:
        """The stretches with movement, widened by `padding` seconds as far as this piece reaches."""
        moving = merged(self._moments, gap=PAUSE_SECONDS)
        padded = (Segment(max(self.start, start - padding), min(self.end, end + padding)) for start, end in moving)
        return merged(padded, gap=0)


def _changed_share(now: Thumbnail, before: Thumbnail) -> float:
    solid = cv2.morphologyEx(now.changed(before).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    return 0 if now.is_dark or before.is_dark else cv2.countNonZero(solid) / solid.size


def as_clips(segments: Iterable[Segment]) -> list[Segment]:
    """The segments, with each one of LONGEST_CLIP_SECONDS or more split into equal parts."""
    clips = []
    for start, end in segments:
        parts = int((end - start) // LONGEST_CLIP_SECONDS) + 1
        edges = np.linspace(start, end, parts + 1).tolist()
        clips += [Segment(*pair) for pair in pairwise(edges)]
    return clips


def clip_name(recording: str, start: float) -> str:
    """The file name for a clip that starts `start` seconds into a recording, such as "night_01h02m03s.mp4"."""
    minutes, seconds = divmod(int(start), 60)
    return f"{Path(recording).stem[:200]}_{minutes // 60:02}h{minutes % 60:02}m{seconds:02}s.mp4"


def cut(
    recording: Path,
    clips: dict[Segment, Path],
    *,
    threads: int = 1,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Iterator[Segment]:
    """Writes each of these successive segments to its path, in one pass, and yields it once its file is whole."""
    segments = list(clips)
    if not segments:
        return
    with open_recording(recording, threads=threads) as reader:
        for index, pictures in reader.excerpts(segments, lambda: on_progress(reader.progress)):
            segment = segments[index]
            # The comment also keeps two stretches that look alike from passing as duplicates.
            comment = f"From {segment.start:.3f} s"
            with (
                whole_file(clips[segment]) as partial,
                VideoWriter(partial, size=reader.size, rate=reader.rate, threads=threads, comment=comment) as writer,
            ):
                first = next(pictures)
                for picture in chain([first], pictures):
                    writer.write(Picture(picture.frame, picture.time - first.time))
            yield segment
            if index == len(segments) - 1:
                return
