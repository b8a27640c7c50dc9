"""Running the detector over a video file."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np

from ..overlay.lettering import paste, tile, yuv
from ..video.blur import blurred
from ..video.picture import Picture, even
from ..video.reader import VideoReader
from ..video.writer import VideoWriter
from .boxes import SceneBox
from .care import care_summary
from .detector import SceneDetector
from .labels import Frames, rescaled

COLOURS = {"bed": (0, 114, 178), "staff": (200, 70, 0), "devices": (0, 130, 95), "patient": (170, 60, 140)}


@dataclass(frozen=True)
class Detections:
    """The boxes that the detector found in one video, for each frame that it looked at."""

    frames: Frames
    times: list[float]  # seconds, for each of `frames`
    size: tuple[int, int]  # the video's own, upright; the boxes are in these pixels
    frame_count: int
    duration: float

    def as_json(self) -> dict[str, Any]:
        """The content of scene.json: every sample's boxes, and the care that they add up to."""
        present = [any(box.label == "staff" for box in boxes) for boxes in self.frames.values()]
        samples = [
            {"frame": frame, "time": time, "boxes": [box.as_json() for box in boxes]}
            for time, (frame, boxes) in zip(self.times, self.frames.items(), strict=True)
        ]
        care = care_summary(self.times, present, self.duration)
        return {"size": self.size, "duration": self.duration, "care": care, "samples": samples}


def detect_video(video: Path, model: Path, *, blur: bool = False, overlay: Path | None = None) -> Detections:
    """Runs a model over a video, and writes it with its boxes to `overlay` if that is given.

    With `blur`, the detector's input and the overlay are both blurred. Raises BadModel or BadVideo.
    """
    detector = SceneDetector(model)
    frames: Frames = {}
    times: list[float] = []
    with ExitStack() as stack:
        reader = stack.enter_context(VideoReader.from_file(video))
        writer = overlay and stack.enter_context(VideoWriter(overlay, size=reader.size, rate=reader.rate))
        for index, source in enumerate(reader):
            due = not times or source.time - times[-1] >= detector.sample_seconds - 0.5 / reader.rate
            picture = blurred(source) if blur and (due or writer) else source
            if due:
                boxes = frames[index] = detector.detect(picture)
                times.append(picture.time)
            if writer:
                writer.write(with_boxes(picture, boxes))
    frames = rescaled(frames, reader.size, reader.source_size)
    return Detections(frames, times, reader.source_size, index + 1, reader.duration)


def with_boxes(picture: Picture, boxes: list[SceneBox]) -> Picture:
    """A copy of the picture with the boxes drawn on it. The decoder still predicts other frames from the original."""
    width, height = picture.frame.width, picture.frame.height
    drawn = Picture(av.VideoFrame(width, height, "yuv420p"), picture.time)
    drawn.frame.colorspace = picture.frame.colorspace
    planes = drawn.planes
    text_height = even(max(14, height / 22))
    for plane, source in zip(planes, picture.planes, strict=True):
        plane[:] = source
    for box in boxes:
        for plane, level, step in zip(planes, yuv(COLOURS[box.label]), (1, 2, 2), strict=True):
            outline = np.rint(box.corners / step).astype(np.int32)
            cv2.polylines(plane, [outline], True, (level,), max(1, text_height // 8 // step), cv2.LINE_AA)
        x, y = box.corners[box.corners.sum(axis=1).argmin()].clip(0, (width - 2, height - 2))
        text = tile(f"{box.label} {box.score:.2f}", ground=COLOURS[box.label], ink=(255, 255, 255), height=text_height)
        paste(planes, text, int(x) // 2 * 2, int(y) // 2 * 2)
    return drawn
