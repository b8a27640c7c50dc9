"""What happens around the network for one clip, shared by validation in training and by the detector."""

import math

import cv2
import numpy as np

from .boxes import LABELS, SceneBox
from .encoding import encode
from .model_file import Input

CONFIDENT = 0.4  # the least score of a box that is reported, and fed back
FAINT = 0.01  # the least score that counts towards average precision
SAME_OBJECT = 0.45  # intersection over union
MOST_CANDIDATES = 100  # for each label


class ClipState:
    """Remembers the last picture and the model's own last boxes. Everything is in the input's pixels."""

    def __init__(self, kind: Input, least_score: float = CONFIDENT) -> None:
        self._kind, self._least_score = kind, least_score
        self._rgb: np.ndarray | None = None
        self._boxes: list[SceneBox] = []

    def input_for(self, rgb: np.ndarray) -> np.ndarray:
        """The network's input for the clip's next picture: encoded, or as it is for a plain RGB model."""
        previous, self._rgb = self._rgb, rgb
        return encode(rgb, previous, self._boxes) if self._kind == "encoded" else rgb

    def boxes_from(self, output: np.ndarray) -> list[SceneBox]:
        """The boxes in the network's output. The confident ones are kept for the next input."""
        boxes = decode(output, self._least_score)
        self._boxes = [box for box in boxes if box.score >= CONFIDENT]
        return boxes


def decode(output: np.ndarray, least_score: float) -> list[SceneBox]:
    """The best box of each object in the network's output, the surest first. `model_file` describes the rows."""
    usable = output[:, (np.abs(output) < 1e5).all(axis=0) & (output[2:4] > 0).all(axis=0)]
    boxes = []
    for row, label in enumerate(LABELS, start=4):
        candidates = usable[:, usable[row] >= least_score]
        best = candidates[:, np.argsort(-candidates[row])[:MOST_CANDIDATES]]
        shapes = [((x, y), (w, h), math.degrees(angle)) for x, y, w, h, *_, angle in best.T.tolist()]
        scores = best[row].clip(max=1).tolist()
        if not scores:
            continue
        for index in cv2.dnn.NMSBoxesRotated(shapes, scores, 0, SAME_OBJECT):
            boxes.append(SceneBox.rotated(label, scores[index], *shapes[index]))
    return sorted(boxes, key=lambda box: -box.score)
