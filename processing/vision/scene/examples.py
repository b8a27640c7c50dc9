"""Training examples. Pictures are kept raw on disk, so nothing lossy touches them, and are encoded as they are used."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ..video.probe import BadVideo
from ..video.reader import VideoReader
from .boxes import SceneBox, visible_part
from .dataset import Clip, samples
from .encoding import SAMPLE_SECONDS, Fitter, encode, training_hint
from .labels import BadLabels
from .model_file import Input

STRIDE = 32  # pixels; the network's input is a multiple of this
MOST_TURN = 15  # degrees
MOST_ZOOM = 1.3  # times, in or out
MOST_SHIFT = 0.1  # share of the side


@dataclass(frozen=True)
class StoredClip:
    """A clip's samples as raw RGB in one file, at the network's input size, with their boxes."""

    file: Path
    size: tuple[int, int]
    boxes: list[list[SceneBox] | None]  # for each sample, in the input's pixels

    def picture(self, index: int) -> np.ndarray:
        """Reads one sample from the file."""
        width, height = self.size
        length = width * height * 3
        return np.fromfile(self.file, np.uint8, length, offset=index * length).reshape(height, width, 3)


def input_size(clip: Clip, longest_side: int) -> tuple[int, int]:
    """The width and height of a network input in the clip's shape, so that little of it is padding.

    Raises BadLabels if the video cannot be read.
    """
    try:
        with VideoReader.from_file(clip.video) as reader:
            width, height = (math.ceil(side * longest_side / max(reader.size) / STRIDE) for side in reader.size)
    except BadVideo as error:
        raise BadLabels(f"{clip.video}: {error}") from error
    return width * STRIDE, height * STRIDE


def store_clip(clip: Clip, folder: Path, size: tuple[int, int], blur: bool) -> StoredClip:
    """Writes the clip's samples, fitted to `size`, to a file in `folder`. Raises BadLabels as `samples` does."""
    stored = StoredClip(folder / clip.digest, size, [])
    fitter = Fitter(size)
    with stored.file.open("wb") as file:
        for picture, boxes in samples(clip, SAMPLE_SECONDS, blur=blur):
            file.write(fitter(picture).data)
            scale = fitter.scale((picture.frame.width, picture.frame.height))
            stored.boxes.append(boxes and [box.moved(scale) for box in boxes])
    return stored


class Examples:
    """The labelled samples, each different in every epoch. Only geometry is varied: colour carries the encoding."""

    def __init__(self, clips: Sequence[StoredClip], kind: Input, seed: int) -> None:
        self._places = [(clip, index) for clip in clips for index, boxes in enumerate(clip.boxes) if boxes]
        self._kind, self._seed = kind, seed

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, key: tuple[int, int]) -> tuple[np.ndarray, list[SceneBox]]:
        """The network's input and the boxes to find in it, for an epoch and a sample."""
        rng = np.random.default_rng([self._seed, *key])
        clip, index = self._places[key[1]]
        matrix = _random_view(clip.size, rng)
        boxes = clip.boxes[index] or []

        def view(sample: int) -> np.ndarray:
            return cv2.warpAffine(clip.picture(sample), matrix, clip.size)

        def carried(some: list[SceneBox]) -> list[SceneBox]:
            moved = (SceneBox(box.label, box.score, box.corners @ matrix[:, :2].T + matrix[:, 2]) for box in some)
            return [part for box in moved if (part := visible_part(box, clip.size))]

        if self._kind == "rgb":
            return view(index), carried(boxes)
        if index == 0:
            return encode(view(index), None, []), carried(boxes)
        # With sparse labels, the sample's own boxes are the best guess at those a moment before.
        hint = training_hint(carried(clip.boxes[index - 1] or boxes), max(clip.size), rng)
        return encode(view(index), view(index - 1), hint), carried(boxes)


def _random_view(size: tuple[int, int], rng: np.random.Generator) -> np.ndarray:
    """An affine matrix that turns, zooms and shifts a picture a little, and mirrors it half the time."""
    centre = (size[0] / 2, size[1] / 2)
    degrees = rng.uniform(-MOST_TURN, MOST_TURN)
    zoom = MOST_ZOOM ** rng.uniform(-1, 1)
    matrix: np.ndarray = cv2.getRotationMatrix2D(centre, degrees, zoom)
    matrix[:, 2] += rng.uniform(-MOST_SHIFT, MOST_SHIFT, 2) * size
    if rng.random() < 0.5:
        matrix[0] = np.array([0, 0, size[0]]) - matrix[0]
    return matrix
