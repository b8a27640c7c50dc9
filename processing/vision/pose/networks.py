"""MediaPipe's two pose networks, outside its graph: one finds people, the other places a person's landmarks."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from operator import call

import numpy as np

from .crops import Pyramid, Region
from .landmarks import LANDMARK_COUNT
from .models import bundled, full_landmark_model
from .runtime import Network, openvino

DETECTOR_PIXELS, LANDMARK_PIXELS = 224, 256
CERTAIN = 0.6  # see Body.certainty
ANCHOR_GRIDS = ((28, 2), (14, 2), (7, 6))  # cells a side, anchors a cell
HEATMAP_WINDOW = np.arange(-3, 4)  # cells around a landmark
# The landmark that each one becomes in a mirror.
OPPOSITE = [0, 4, 5, 6, 1, 2, 3, 8, 7, *(index + (1 if index % 2 else -1) for index in range(9, LANDMARK_COUNT))]


@dataclass(frozen=True)
class Detection:
    score: float
    face: np.ndarray  # x and y in the picture's pixels
    face_size: float
    region: Region


@dataclass(frozen=True)
class Body:
    presence: float
    points: np.ndarray  # x, y and z in the picture's pixels, then visibility
    certainty: np.ndarray  # the heatmap's peak at each landmark: high where it is seen, low where it is guessed
    region: Region  # where to look for it next


@cache
def detector() -> Network:
    return Network(bundled("pose_detection/pose_detection.tflite"), outputs=(0, 1))


@cache
def landmarker() -> Network:
    return Network(full_landmark_model(), outputs=(0, 1, 3))


@cache
def load_both() -> None:
    """Side by side, since compiling them is most of a cold start."""
    openvino()
    with ThreadPoolExecutor() as pool:
        list(pool.map(call, (detector, landmarker)))


@cache
def _anchors() -> np.ndarray:
    grids = [(np.mgrid[:cells, :cells].T.reshape(-1, 2) + 0.5).repeat(each, 0) / cells for cells, each in ANCHOR_GRIDS]
    return np.concatenate(grids)


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -50, 50)))


def detect(pyramid: Pyramid, view: Region, *, min_score: float) -> list[Detection]:
    """The people in a view, likeliest first. Boxes on the same face are averaged by their scores."""
    boxes, logits = detector()(pyramid.crop(view, DETECTOR_PIXELS) * 2 - 1)
    scores = _sigmoid(logits[:, 0])
    kept = np.flatnonzero(scores >= min_score)
    kept = kept[np.argsort(-scores[kept])]
    # Each row: the face's centre, its size, the hips, the top of the body, and two points that are not used.
    rows = boxes[kept].reshape(-1, 6, 2) / DETECTOR_PIXELS
    rows[:, [0, 2, 3]] += _anchors()[kept, None]
    scores = scores[kept]
    found = []
    while len(rows):
        same = np.linalg.norm(rows[:, 0] - rows[0, 0], axis=1) <= abs(rows[0, 1, 0]) / 2
        mean = np.average(rows[same], axis=0, weights=scores[same])
        face, hips, top = view.to_picture(mean[[0, 2, 3]])
        found.append(Detection(float(scores[0]), face, float(mean[1, 0]) * view.side, Region.around_body(hips, top)))
        rows, scores = rows[~same], scores[~same]
    return found


def estimate(pyramid: Pyramid, region: Region) -> Body:
    raw, presence, heatmap = landmarker()(pyramid.crop(region, LANDMARK_PIXELS))
    raw = raw.reshape(-1, 5)
    refined, certainty = _refined(raw[:, :2] / LANDMARK_PIXELS, heatmap)
    pixels = region.to_picture(refined)
    points = np.column_stack([pixels, raw[:, 2] * region.side / LANDMARK_PIXELS, _sigmoid(raw[:, 3])])
    next_region = Region.around_body(pixels[LANDMARK_COUNT], pixels[LANDMARK_COUNT + 1])
    order = OPPOSITE if region.mirrored else slice(LANDMARK_COUNT)
    return Body(float(presence[0]), points[order], certainty[order], next_region)


def _refined(points: np.ndarray, heatmap: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Moves each landmark to the centre of its heatmap's nearby mass, where the heatmap is confident."""
    cells = len(heatmap)
    centre = (points * cells).astype(int)
    columns, rows = centre[:, 0, None, None] + HEATMAP_WINDOW, centre[:, 1, None, None] + HEATMAP_WINDOW[:, None]
    inside = (columns >= 0) & (columns < cells) & (rows >= 0) & (rows < cells)
    channels = np.arange(len(points))[:, None, None]
    mass = _sigmoid(heatmap[rows.clip(0, cells - 1), columns.clip(0, cells - 1), channels]) * inside
    moments = np.column_stack([(mass * columns).sum(axis=(1, 2)), (mass * rows).sum(axis=(1, 2))])
    peak = mass.max(axis=(1, 2)) * inside[:, 3, 3]
    return np.where(peak[:, None] >= 0.5, moments / (mass.sum(axis=(1, 2))[:, None] + 1e-9) / cells, points), peak
