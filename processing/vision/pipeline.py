"""One pass over a video: decode, pose, rules, draw, encode. The workers and `aura analyze` both call this."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice, starmap
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from .alarms.profiles import Profile
from .alarms.summary import summarise
from .methods import pose_for, rules_for
from .overlay.drawing import Overlay
from .pose.estimator import PoseEstimator
from .pose.track import Sight, Track
from .video.blur import blurred
from .video.picture import Picture
from .video.reader import VideoReader
from .video.writer import VideoWriter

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
    """What one pass found: the landmarks, the rules' readings of them, and the verdicts and episodes."""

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
    pose: PoseEstimator | None = None,
    blur: float | None = None,
    on_picture: Callable[[Picture], None] = lambda picture: None,
    downscale_to: int | None = None,
    threads: int = 1,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Analysis:
    """Finds the alarms in a video, and writes the `outputs`. Raises BadVideo.

    `pose` replaces the profile's own estimator, and is closed. `threads` goes to the codecs only, so it cannot change a
    verdict. `on_progress` gets the share that is done.

    With `blur`, a strength, pose sees each sharp picture, and `on_picture` and every file get only the blurred one.
    """
    cv2.setNumThreads(0)  # Its pool costs more than it saves on crops this small.
    with ExitStack() as stack:
        reader = stack.enter_context(VideoReader.from_file(video, threads=threads, downscale_to=downscale_to))
        pose = stack.enter_context(closing(pose or pose_for(profile)))
        source_size = pose.source_size or reader.source_size
        rules = rules_for(profile, source_size)
        overlay = Overlay(size=reader.size, source_size=source_size, profile=profile)

        def writer(path: Path | None, size: tuple[int, int], *, quick: bool = False) -> VideoWriter | None:
            if path is None:
                return None
            return stack.enter_context(VideoWriter(path, size=size, rate=reader.rate, threads=threads, quick=quick))

        clean, overlaid = writer(outputs.clean, reader.size), writer(outputs.overlay, overlay.size, quick=True)

        def observe(index: int, sharp: Picture) -> tuple[np.ndarray, Picture | None]:
            shown = blurred(sharp, blur) if blur else sharp
            on_picture(shown)
            # Many videos fade in from black, so the first frame serves only until one a second later comes.
            if outputs.thumbnail and index in (0, round(reader.rate)):
                _save_thumbnail(shown, outputs.thumbnail)
            if clean:
                clean.write(shown)
            return pose.observe(sharp), shown if overlaid else None

        observed = starmap(observe, enumerate(reader))
        all_observations, all_readings = [], []
        while batch := list(islice(observed, BATCH_DRAWN if overlaid else BATCH_UNDRAWN)):
            observations = np.stack([observation for observation, _ in batch])
            readings = rules.read(observations)
            if overlaid:
                for drawn in overlay.draw_all([picture for _, picture in batch if picture], readings):
                    overlaid.write(drawn)
            all_observations.append(observations)
            all_readings.append(readings)
            on_progress(reader.progress)
        all_readings.append(rules.gap_until(reader.duration))
        if overlaid:
            for drawn in overlay.draw_all([], all_readings[-1]):
                overlaid.write(drawn)

    track = Track(np.concatenate(all_observations), source_size, reader.duration)
    readings = np.concatenate(all_readings)
    summary = summarise(readings, duration=track.duration, profile=profile, zone_names=rules.zone_names)
    return Analysis(track, readings, summary, pose.model_sha256, _frame_rate(readings, track.duration))


def _frame_rate(readings: np.ndarray, duration: float) -> float:
    """The mean frames a second, over the time that has frames."""
    seconds = np.diff(readings["time"], append=duration)
    return round(1 / float(seconds[readings["sight"] != Sight.NO_PICTURE].mean()), 6)


def _save_thumbnail(picture: Picture, path: Path) -> None:
    image = picture.frame.to_image()
    image.thumbnail((THUMBNAIL_WIDTH, THUMBNAIL_WIDTH))
    image.save(path, "JPEG", quality=82)
