"""The stretches of a recording with movement, from differences between frames."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from .pose.change import LightMeter, Small
from .pose.crops import Pyramid
from .probe import MAX_RECORDING_SECONDS, open_video
from .reader import VideoReader
from .writer import VideoWriter, whole_file

PADDING_SECONDS, MOST_PADDING_SECONDS = 10.0, 600.0
GLANCE_SECONDS = 0.4
LONG_SIDE = 160  # pixels
# Shares of the picture: a smaller change is a breath or a monitor's trace, and a larger one a lamp.
MOVING_SHARE, LAMP_SHARE = 0.002, 0.5
PERSON_SHARE = 0.02
STANDING_SECONDS = 60.0
PAUSE_SECONDS = 3.0  # someone who stands still this briefly has not left
LONGEST_CLIP_SECONDS = 3600.0


class Segment(NamedTuple):
    start: float
    end: float


def open_recording(path: Path, *, threads: int) -> VideoReader:
    return VideoReader(open_video(path, longest_seconds=MAX_RECORDING_SECONDS), threads=threads)


def find_motion(
    path: Path, *, padding: float, threads: int = 1, on_progress: Callable[[float], None] = lambda share: None
) -> list[Segment]:
    cv2.setNumThreads(0)
    with open_recording(path, threads=threads) as reader:
        moving = merged(_moving_moments(reader, on_progress), gap=PAUSE_SECONDS)
        duration = max(reader.duration, reader.declared_seconds or 0)
    return merged((Segment(max(0.0, start - padding), min(duration, end + padding)) for start, end in moving), gap=0)


def merged(segments: Iterable[Segment], *, gap: float) -> list[Segment]:
    """Of segments in order of their starts."""
    joined: list[Segment] = []
    for start, end in segments:
        if joined and start - joined[-1].end <= gap:
            start, end = joined[-1].start, max(end, joined.pop().end)
        joined.append(Segment(round(start, 3), round(end, 3)))
    return joined


def _moving_moments(reader: VideoReader, on_progress: Callable[[float], None]) -> Iterator[Segment]:
    """A lamp that is switched changes the picture once. Movement changes it twice in a row."""
    light = LightMeter(LONG_SIDE)
    recent: deque[tuple[float, Small]] = deque(maxlen=3)
    was_changing, moved_at = False, -math.inf
    before: Small | None = None  # the room just before the present stretch of movement began
    for picture in reader.glances(GLANCE_SECONDS):
        time, small = picture.time, light.small(Pyramid(picture.planes))
        recent.append((time, small))
        is_changing = len(recent) > 1 and MOVING_SHARE < _changed_share(small, recent[-2][1]) < LAMP_SHARE
        if is_changing and was_changing:
            # Someone who came in and stood still was there all along.
            is_same_visit = (
                before is not None
                and time - moved_at < STANDING_SECONDS
                and _changed_share(recent[0][1], before) > PERSON_SHARE
            )
            yield Segment(moved_at if is_same_visit else recent[0][0], time)
            if not is_same_visit and time - moved_at > PAUSE_SECONDS:
                before = recent[0][1]
            moved_at = time
        was_changing = is_changing
        on_progress(min(1.0, time / (reader.declared_seconds or math.inf)))


def _changed_share(now: Small, before: Small) -> float:
    solid = cv2.morphologyEx(now.changed(before).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    return 0 if now.is_dark or before.is_dark else cv2.countNonZero(solid) / solid.size


def as_clips(segments: Iterable[Segment]) -> list[Segment]:
    """A very long stretch is split into equal parts."""
    parts = (
        np.linspace(start, end, int((end - start) // LONGEST_CLIP_SECONDS) + 2).tolist() for start, end in segments
    )
    return [Segment(*pair) for edges in parts for pair in pairwise(edges)]


def clip_name(recording: str, start: float) -> str:
    minutes, seconds = divmod(int(start), 60)
    return f"{Path(recording).stem[:200]}_{minutes // 60:02}h{minutes % 60:02}m{seconds:02}s.mp4"


def cut(
    recording: Path, segment: Segment, out: Path, *, threads: int = 1, on_picture: Callable[[], None] = lambda: None
) -> None:
    comment = f"From {segment.start:.3f} s"  # It also keeps two stretches that look alike from passing as duplicates.
    with (
        open_recording(recording, threads=threads) as reader,
        whole_file(out) as partial,
        VideoWriter(partial, size=reader.size, rate=reader.rate, threads=threads, comment=comment) as writer,
    ):
        for picture in reader.between(*segment):
            writer.write(picture)
            on_picture()
