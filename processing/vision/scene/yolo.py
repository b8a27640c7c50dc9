"""YOLO-OBB labels: a text file for each frame, with a class number and four corners on each line."""

import zipfile
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import BinaryIO

import cv2
import numpy as np
import yaml

from .boxes import LABELS, SceneBox
from .labels import BadLabels, Frames, frame_in, frame_name, known_label, number

_PICTURE_ENDINGS = (b".png", b".jpg", b".jpeg", b".bmp", b".tif", b".tiff", b".webp")
_FARTHEST_CORNER = 3  # picture widths or heights; beyond this the numbers must be pixels


def write_yolo(frames: Mapping[int, Sequence[SceneBox]], file: BinaryIO, *, size: tuple[int, int]) -> None:
    """Writes a ZIP archive to a binary `file`, laid out as CVAT's "Ultralytics YOLO Oriented Bounding Boxes".

    `frames` maps a frame's number in the video, from 0, to its boxes in the pixels of a picture of `size`
    (width, height).
    """
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        description = {"path": ".", "train": "train.txt", "names": dict(enumerate(LABELS))}
        archive.writestr("data.yaml", yaml.safe_dump(description))
        archive.writestr("train.txt", "".join(f"images/train/{frame_name(frame)}.png\n" for frame in sorted(frames)))
        for frame in sorted(frames):
            lines = "".join(_line(box, size) for box in frames[frame])
            archive.writestr(f"labels/train/{frame_name(frame)}.txt", lines)


def _line(box: SceneBox, size: tuple[int, int]) -> str:
    corners = " ".join(f"{share:.6f}" for share in (box.corners / size).flat)
    return f"{LABELS.index(box.label)} {corners}\n"


def read_yolo(files: Mapping[str, bytes], size: tuple[int, int]) -> Frames:
    """The frames that have boxes, in the pixels of a picture of `size`.

    `files` holds each file's content by its name. Raises BadLabels, naming the file and the line.
    """
    names = _class_names(files)
    frames: Frames = {}
    for name, content in files.items():
        path = PurePosixPath(name)
        if path.suffix.lower() != ".txt" or path.name.lower() == "classes.txt" or _lists_pictures(content):
            continue
        frame = frame_in(path.name)
        if frame is None and not content.strip():  # the list of a subset without pictures
            continue
        if frame is None:
            raise BadLabels(f"{name}: the name must end in the frame's number, as in frame_000012.txt.")
        if frame in frames:
            raise BadLabels(f"{name}: another file also labels frame {frame}. Keep each video's labels apart.")
        lines = enumerate(_text(name, content).splitlines(), start=1)
        frames[frame] = [_box(line, names, size, f"{name}, line {row}") for row, line in lines if line.strip()]
    return {frame: boxes for frame, boxes in sorted(frames.items()) if boxes}


def _lists_pictures(content: bytes) -> bool:
    """Whether a text file is a list of pictures.

    CVAT writes one for each subset, under whatever name the subset has.
    """
    return content.rstrip().lower().endswith(_PICTURE_ENDINGS)


def _text(name: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadLabels(f"{name}: save the file as UTF-8 text.") from error


def _class_names(files: Mapping[str, bytes]) -> dict[str, object]:
    """Each class number's name, from classes.txt or a YAML file. Without either, they are LABELS in order."""
    for name, content in files.items():
        path = PurePosixPath(name.lower())
        if path.name == "classes.txt":
            return {str(index): label for index, label in enumerate(_text(name, content).strip().splitlines())}
        if path.suffix in (".yaml", ".yml"):
            try:
                names = yaml.safe_load(content)["names"]
                numbered = enumerate(names) if type(names) is list else names.items()
                return {str(key): value for key, value in numbered}
            except (yaml.YAMLError, KeyError, TypeError, AttributeError) as error:
                raise BadLabels(f"{name}: it must be YAML that lists the classes under `names`.") from error
    return {str(index): label for index, label in enumerate(LABELS)}


def _box(line: str, names: dict[str, object], size: tuple[int, int], where: str) -> SceneBox:
    kind, *values = line.split()
    if len(values) not in (8, 9):  # Ultralytics ends a prediction with its score.
        raise BadLabels(f"{where}: expected a class and eight coordinates with spaces between, not {len(values)}.")
    index = f"{number(kind, where):g}"
    if index not in names:
        raise BadLabels(f"{where}: class {kind} is not one of {', '.join(names)}.")
    corners = np.array([number(value, where) for value in values[:8]]).reshape(4, 2)
    if np.abs(corners).max() > _FARTHEST_CORNER:
        raise BadLabels(f"{where}: coordinates must be shares of the picture's width and height, not pixels.")
    (x, y), (width, height), degrees = cv2.minAreaRect((corners * size).astype(np.float32))
    if min(width, height) < 0.01:
        raise BadLabels(f"{where}: the box has no area.")
    return SceneBox.rotated(known_label(names[index], where), 1.0, (x, y), (width, height), degrees)
