"""Boxes that were found automatically, as labels for someone to correct."""

from bisect import bisect_right
from itertools import pairwise
from typing import Any, BinaryIO

import numpy as np

from .boxes import SceneBox
from .cvat import write_cvat
from .labels import Frames, rescaled
from .tracked import SAMPLE_SECONDS
from .yolo import write_yolo

LABEL_FILES = {"cvat": "cvat.xml", "cvat-tracks": "cvat-tracks.xml", "yolo": "yolo.zip"}  # by format
IMAGE_SECONDS = 1  # between labelled frames, in the formats that have no tracks
# Of the picture's width. Each keyframe is one more to correct, so none is kept that interpolation comes this near.
TOLERANCE = 0.02


def write_labels(
    frames: Frames, file: BinaryIO, form: str, *, size: tuple[int, int], frame_count: int, tolerance: float = 0
) -> None:
    """Writes the frames in one of the formats of LABEL_FILES. The other arguments are those of `write_cvat`."""
    if form == "yolo":
        write_yolo(frames, file, size=size)
    else:
        write_cvat(frames, file, size=size, frame_count=frame_count, tracks=form != "cvat", tolerance=tolerance)


def stored_frames(boxes_over_time: dict[str, Any], size: tuple[int, int]) -> Frames:
    """The samples that a run stores, in the pixels of a picture of `size`."""
    frames = {
        sample["frame"]: [SceneBox(box["label"], box["score"], np.array(box["corners"])) for box in sample["boxes"]]
        for sample in boxes_over_time["samples"]
    }
    return rescaled(frames, boxes_over_time["size"], size)


def write_first_labels(
    boxes_over_time: dict[str, Any], file: BinaryIO, form: str, *, size: tuple[int, int], frame_rate: float
) -> None:
    """Writes the tracker's boxes as tracks with few keyframes, or in the other formats as one frame a second."""
    changes, frame_count = stored_frames(boxes_over_time, size), boxes_over_time["frame_count"]
    starts = sorted(changes)
    if form == "cvat-tracks":
        # CVAT would let a box glide towards its next keyframe all through the time in which it stood still.
        step = max(1, round(SAMPLE_SECONDS * frame_rate))
        last_still = [end - step for start, end in pairwise(starts) if end - start >= 2 * step]
        wanted = sorted([*starts, *last_still])
    else:
        wanted = list(range(0, frame_count, max(1, round(IMAGE_SECONDS * frame_rate))))
    frames = {frame: changes[starts[bisect_right(starts, frame) - 1]] for frame in wanted}
    write_labels(frames, file, form, size=size, frame_count=frame_count, tolerance=TOLERANCE * size[0])
