"""The Zurich ICU paper's input: grey in red, movement in green, and the previous boxes in blue. Arrays are RGB."""

from collections.abc import Iterable

import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from ..video.picture import Picture
from .boxes import SceneBox

SAMPLE_SECONDS = 0.2  # "the previous frame" is the sample this long before
LARGE_CHANGE = 10  # grey levels; the paper names no figure, and blurred sensor noise stays well below this
BOX_BLUE = 32
GETS_BLUE = 0.5  # share of training samples that get the previous boxes
LOSES_BLUE = 0.2  # share of those that lose them again
MOVES = 0.6  # share of the remaining boxes that are moved
LONGEST_MOVE, AT_WIDTH = 10, 640  # pixels


class Fitter:
    """Scales pictures into the top left of a network's input, keeping their shape. The rest is black."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._reformatter = VideoReformatter()

    def scale(self, size: tuple[int, int]) -> float:
        """Input pixels for each pixel of a picture of `size`."""
        return min(self._size[0] / size[0], self._size[1] / size[1])

    def __call__(self, picture: Picture) -> np.ndarray:
        """The picture as an RGB array of the input's size."""
        frame = picture.frame
        scale = self.scale((frame.width, frame.height))
        width, height = max(1, round(frame.width * scale)), max(1, round(frame.height * scale))
        small = self._reformatter.reformat(frame, width, height, "rgb24", interpolation="AREA", threads=1)
        fitted = np.zeros((self._size[1], self._size[0], 3), np.uint8)
        fitted[:height, :width] = small.to_ndarray()
        return fitted


def encode(rgb: np.ndarray, previous_rgb: np.ndarray | None, previous_boxes: Iterable[SceneBox]) -> np.ndarray:
    """The network's input for a picture. The first of a clip has no `previous_rgb`, and so no movement."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    before = grey if previous_rgb is None else cv2.cvtColor(previous_rgb, cv2.COLOR_RGB2GRAY)
    _, movement = cv2.threshold(cv2.absdiff(grey, before), LARGE_CHANGE, 255, cv2.THRESH_BINARY)
    blue = np.zeros_like(grey)
    for box in previous_boxes:
        cv2.fillConvexPoly(blue, np.rint(box.corners).astype(np.int32), (BOX_BLUE,))
    return cv2.merge([grey, movement, blue])


def training_hint(previous_boxes: list[SceneBox], longest_side: int, rng: np.random.Generator) -> list[SceneBox]:
    """What goes into a training sample's blue channel: unreliable, so that the network does not just copy it."""
    if rng.random() >= GETS_BLUE or rng.random() < LOSES_BLUE:
        return []
    hint = []
    for box in previous_boxes:
        distance = rng.uniform(0, LONGEST_MOVE * longest_side / AT_WIDTH) if rng.random() < MOVES else 0.0
        direction = rng.uniform(0, 2 * np.pi)
        hint.append(box.moved(shift=distance * np.array([np.cos(direction), np.sin(direction)])))
    return hint
