"""One pass over a video: decode, pose, rules, draw, encode. The workers and `aura analyze` both call this."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from .overlay import Overlay
from .picture import Picture
from .pose.choice import Pose, pose_for
from .profiles import Profile
from .reader import VideoReader
from .rules.choice import rules_for
from .summary import summarise
from .track import Track
from .writer import VideoWriter

# Frames that the rules take at once. Pictures wait in memory for theirs only when they are to be drawn on.
BATCH_DRAWN, BATCH_UNDRAWN = 12, 250
THUMBNAIL_WIDTH = 320  # pixels


@dataclass(frozen=True)
class Outputs:
    """The files to write. Those left out cost nothing."""

    overlay: Path | None = None
    clean: Path | None = None
    thumbnail: Path | None = None


@dataclass(frozen=True)
class Analysis:
    track: Track
    readings: np.ndarray
    summary: dict[str, Any]
    model_sha256: str
    frame_rate: float


def analyze(
    video: Path,
    profile: Profile,
    outputs: Outputs,
    *,
    pose: Pose | None = None,
    downscale_to: int | None = None,
    threads: int = 1,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Analysis:
    """`threads` goes to the codecs only, so it cannot change a verdict. `pose` is closed. Raises BadVideo."""
    cv2.setNumThreads(0)  # Its pool costs more than it saves on crops this small.
    with ExitStack() as stack:
        reader = stack.enter_context(VideoReader.from_file(video, threads=threads, downscale_to=downscale_to))
        pose = stack.enter_context(closing(pose or pose_for(profile)))
        rules = rules_for(profile, reader.source_size)
        overlay = Overlay(
            size=reader.size, source_size=reader.source_size, profile=profile, zone_names=rules.zone_names
        )

        def writer(path: Path | None, size: tuple[int, int]) -> VideoWriter | None:
            return (
                stack.enter_context(VideoWriter(path, size=size, rate=reader.rate, threads=threads)) if path else None
            )

        clean, overlaid = writer(outputs.clean, reader.size), writer(outputs.overlay, overlay.size)
        observed = _observe(reader, pose, clean, outputs.thumbnail, keep_pictures=overlaid is not None)
        all_observations, all_readings = [], []
        while batch := list(islice(observed, BATCH_DRAWN if overlaid else BATCH_UNDRAWN)):
            observations = np.stack([observation for observation, _ in batch])
            readings = rules.read(observations)
            for (_, picture), reading in zip(batch, readings, strict=True):
                if overlaid and picture:
                    overlaid.write(overlay.draw(picture, reading))
            all_observations.append(observations)
            all_readings.append(readings)
            on_progress(min(1.0, reader.duration / (reader.declared_seconds or np.inf)))

    track = Track(np.concatenate(all_observations), reader.source_size, reader.duration)
    readings = np.concatenate(all_readings)
    summary = summarise(readings, duration=track.duration, profile=profile, zone_names=rules.zone_names)
    return Analysis(track, readings, summary, pose.model_sha256, len(readings) / track.duration)


def _observe(
    reader: VideoReader, pose: Pose, clean: VideoWriter | None, thumbnail: Path | None, *, keep_pictures: bool
) -> Iterator[tuple[np.ndarray, Picture | None]]:
    for index, picture in enumerate(reader):
        # Many videos fade in from black, so the first frame serves only until one a second later comes.
        if thumbnail and (index == 0 or index == round(reader.rate)):
            image = picture.frame.to_image()
            image.thumbnail((THUMBNAIL_WIDTH, THUMBNAIL_WIDTH))
            image.save(thumbnail, "JPEG", quality=82)
        if clean:
            clean.write(picture)
        yield pose.observe(picture), picture if keep_pictures else None
