"""One pass over a video: decode, pose, rules, draw, encode. The workers and `aura analyze` both call this."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from .alarms.profiles import Profile
from .methods import pose_for, rescore, rules_for
from .overlay.drawing import Overlay
from .pose.estimator import PoseEstimator
from .pose.frame_log import FrameLog
from .pose.track import OBSERVATION, Sight, Track
from .video.blur import blurred
from .video.picture import Picture
from .video.reader import VideoReader
from .video.writer import VideoWriter

BATCH = 12  # frames between two reports of progress. To be drawn on, as many wait in memory for their readings.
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
    readings: np.ndarray  # without their circles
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
        overlay = Overlay(size=reader.size, source_size=source_size, profile=profile)

        def writer(path: Path | None, size: tuple[int, int], *, quick: bool = False) -> VideoWriter | None:
            if path is None:
                return None
            return stack.enter_context(VideoWriter(path, size=size, rate=reader.rate, threads=threads, quick=quick))

        clean, overlaid = writer(outputs.clean, reader.size), writer(outputs.overlay, overlay.size, quick=True)

        log = FrameLog(OBSERVATION)
        # Many videos fade in from black, so the first frame serves only until one a second later comes.
        thumbnail_frames = (0, round(reader.rate))

        def observe(sharp: Picture) -> Picture:
            shown = blurred(sharp, blur) if blur else sharp
            on_picture(shown)
            if outputs.thumbnail and len(log) in thumbnail_frames:
                _save_thumbnail(shown, outputs.thumbnail)
            if clean:
                clean.write(shown)
            log.append(pose.observe(sharp))
            if len(log) % BATCH == 0:
                on_progress(reader.progress)
            return shown

        pictures = map(observe, reader)
        if overlaid:
            rules = rules_for(profile, source_size)
            while batch := list(islice(pictures, BATCH)):
                for drawn in overlay.draw_all(batch, rules.read(log[-len(batch) :])):
                    overlaid.write(drawn)
            for drawn in overlay.draw_all([], rules.gap_until(reader.duration)):
                overlaid.write(drawn)
        else:
            for _ in pictures:
                pass
        on_progress(reader.progress)

    # Reading the whole track once more takes a tenth of a second an hour, and saves keeping the readings meanwhile.
    track = Track(log, source_size, reader.duration, looked_for_bed=pose.looks_for_bed)
    readings, summary = rescore(track, profile)
    return Analysis(track, readings, summary, pose.model_sha256, _frame_rate(readings, track.duration))


def _frame_rate(readings: np.ndarray, duration: float) -> float:
    """The mean frames a second, over the time that has frames."""
    seconds = np.diff(readings["time"], append=duration)
    return round(1 / float(seconds[readings["sight"] != Sight.NO_PICTURE].mean()), 6)


def _save_thumbnail(picture: Picture, path: Path) -> None:
    image = picture.frame.to_image()
    image.thumbnail((THUMBNAIL_WIDTH, THUMBNAIL_WIDTH))
    image.save(path, "JPEG", quality=82)
