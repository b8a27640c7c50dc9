"""How large the faces in a video get, by the face detector that comes with MediaPipe."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from ..pose.crops import Pyramid, Region
from ..pose.models import bundled
from ..pose.runtime import Network
from ..pose.search import TURNS
from .motion import open_recording

DETECTOR_PIXELS = 192
MIN_SCORE = 0.6  # MediaPipe's own for this model
# A whole bed can pass for one large face, and the blur for that would spoil the clip. So a large one must score higher.
LARGE_FACE, MIN_SCORE_IF_LARGE = 0.15, 0.7
LOOK_SECONDS = 0.5
# Each view's side and the smallest face that counts in it, in picture lengths. A face that fills the picture is found
# only from further away, where small ones come out too large.
VIEWS = ((1, 0.0), (2, 0.25))
SMALLEST_TO_MATTER = 0.06  # picture lengths; the weakest blur hides a smaller face
CHANGED_LEVELS = 12  # of 255, by which a pixel must differ to have changed


@cache
def _detector() -> Network:
    return Network.read(bundled("face_detection_full_range_sparse.tflite"), outputs=(0, 1))


def largest_face(video: Path, *, threads: int = 1, on_progress: Callable[[float], None] = lambda share: None) -> float:
    """The width of the largest face, as a share of the picture's longer side. 0 if none is found. Raises BadVideo."""
    largest = 0.0
    looked_at = -math.inf
    last_seen: dict[int, np.ndarray] = {}  # by the view's side
    with open_recording(video, threads=threads) as reader:
        for picture in reader:
            if picture.time - looked_at < LOOK_SECONDS:
                continue
            looked_at = picture.time
            pyramid = Pyramid(picture.planes)
            small = pyramid.plane(0, max(pyramid.size) / DETECTOR_PIXELS).copy()
            for side, smallest in VIEWS:
                if side not in last_seen or _may_show_a_new_face(small, last_seen[side], max(largest, smallest)):
                    largest = max([largest, *(face for face in _faces_in(pyramid, side) if face > smallest)])
                    last_seen[side] = small
            on_progress(reader.progress)
    return largest


def _may_show_a_new_face(now: np.ndarray, before: np.ndarray, width: float) -> bool:
    """Whether as many pixels have changed as a third of a face of this width covers."""
    face_pixels = (max(width, SMALLEST_TO_MATTER) * max(now.shape)) ** 2
    return bool(np.count_nonzero(cv2.absdiff(now, before) > CHANGED_LEVELS) > face_pixels / 3)


def _faces_in(pyramid: Pyramid, side: int) -> Iterator[float]:
    """The width of each face found. The detector likes upright faces, and a patient's may lie any way round."""
    width, height = pyramid.size
    for turn in TURNS:
        view = Region(width / 2, height / 2, side * max(width, height), turn)
        boxes, logits = _detector()(pyramid.crop(view, DETECTOR_PIXELS) * 2 - 1)
        shares = side * boxes[:, 2] / DETECTOR_PIXELS
        needed = np.where(shares > LARGE_FACE, MIN_SCORE_IF_LARGE, MIN_SCORE)
        yield from shares[logits[:, 0] > np.log(needed / (1 - needed))].tolist()
