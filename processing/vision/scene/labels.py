"""What the label formats have in common."""

import math
import re

from .boxes import LABELS, SceneBox

Frames = dict[int, list[SceneBox]]  # by the frame's number in the video, from 0
FARTHEST = 1e6  # pixels or degrees; no real label comes near


class BadLabels(Exception):
    """Labels or a data set cannot be used. The message names the place and the cause."""


def rescaled(frames: Frames, size: tuple[int, int], to: tuple[int, int]) -> Frames:
    """The frames' boxes, from the pixels of a picture of `size` to those of the same picture at the size `to`."""
    scale = to[0] / size[0], to[1] / size[1]
    return {frame: [box.moved(scale) for box in boxes] for frame, boxes in frames.items()}


def known_label(name: object, where: str) -> str:
    """The one of LABELS that a name stands for, in any case. Raises BadLabels, naming `where`, for any other."""
    label = str(name).strip().lower()
    label = {"device": "devices"}.get(label, label)
    if label not in LABELS:
        raise BadLabels(f"{where}: the label {name!r} is not one of {', '.join(LABELS)}.")
    return label


def number(text: str | None, where: str) -> float:
    """The number in a label file's text. Raises BadLabels, naming `where`, if it is missing, no number or absurd."""
    if text is None:
        raise BadLabels(f"{where} is missing.")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) < FARTHEST:
        raise BadLabels(f"{where}: {text[:40]!r} is not a usable number. Write it like 12.5.")
    return value


def frame_name(frame: int) -> str:
    """The name that CVAT gives a video's frame, such as frame_000012."""
    return f"frame_{frame:06d}"


def frame_in(name: str) -> int | None:
    """The frame's number in a name such as frame_000012.png, or None if it ends in none."""
    found = re.search(r"(\d{1,9})(?:\.[A-Za-z]+)?$", name)
    return int(found[1]) if found else None
