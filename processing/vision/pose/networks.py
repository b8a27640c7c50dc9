"""MediaPipe's two pose networks: one finds people, the other places a person's landmarks."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .bends import Bends
from .crops import Crops, Region
from .landmarks import BODY_CENTRE, BODY_TOP, LANDMARK_COUNT, MIRRORED, VISIBILITY
from .models import bundled, full_landmark_model
from .runtime import Network

DETECTOR_PIXELS, LANDMARK_PIXELS = 224, 256
ANCHOR_GRIDS = ((28, 2), (14, 2), (7, 6))  # cells a side, anchors a cell
HEATMAP_WINDOW = np.arange(-3, 4)  # cells around a landmark
# The pairs of numbers in one of the detector's rows. Two more points follow, which are not used.
_FACE_CENTRE, _FACE_SIZE, _HIPS, _TOP = range(4)
_PLACES = [_FACE_CENTRE, _HIPS, _TOP]


@dataclass(frozen=True)
class Detection:
    """The detector's guess at a person, not yet verified: a face, and the region in which the body should be."""

    score: float
    face: np.ndarray  # x and y in the picture's pixels
    face_size: float
    region: Region


@dataclass(frozen=True)
class Body:
    """One person's pose, as the landmark network gives it."""

    presence: float  # from 0 to 1: how sure the network is that a person is there at all
    points: np.ndarray  # x, y and z in the picture's pixels, then visibility
    certainty: np.ndarray  # the heatmap's peak at each landmark: high where it is seen, low where it is guessed
    region: Region  # where to look for it next
    bends: Bends


@cache
def detector() -> Network:
    """The network that finds people, compiled once in a process."""
    return Network.read(bundled("pose_detection.tflite"), outputs=(0, 1))


@cache
def landmarker(model: Path) -> Network:
    """The network that places landmarks, compiled once in a process."""
    return Network.read(model, outputs=(0, 1, 3, 4))


@cache
def _anchors() -> np.ndarray:
    grids = [(np.mgrid[:cells, :cells].T.reshape(-1, 2) + 0.5).repeat(each, 0) / cells for cells, each in ANCHOR_GRIDS]
    return np.concatenate(grids)


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -50, 50)))


def detect(picture: Crops, view: Region, *, min_score: float) -> list[Detection]:
    """The people in a view, likeliest first. Boxes on the same face are averaged by their scores."""
    boxes, logits = detector()(picture.crop(view, DETECTOR_PIXELS) * 2 - 1)
    scores = _sigmoid(logits[:, 0])
    kept = np.flatnonzero(scores >= min_score)
    kept = kept[np.argsort(-scores[kept])]
    rows = boxes[kept].reshape(-1, 6, 2) / DETECTOR_PIXELS
    rows[:, _PLACES] += _anchors()[kept, None]
    scores = scores[kept]
    found = []
    while len(rows):
        same = np.linalg.norm(rows[:, _FACE_CENTRE] - rows[0, _FACE_CENTRE], axis=1) <= abs(rows[0, _FACE_SIZE, 0]) / 2
        mean = np.average(rows[same], axis=0, weights=scores[same])
        face, hips, top = view.to_picture(mean[_PLACES])
        face_size = float(mean[_FACE_SIZE, 0]) * view.side
        found.append(Detection(float(scores[0]), face, face_size, Region.around_body(hips, top)))
        rows, scores = rows[~same], scores[~same]
    return found


def estimate(picture: Crops, region: Region, model: Path | None = None) -> Body:
    """The pose of whoever is in the region. There is always one: `presence` says whether to believe it."""
    raw, presence, heatmap, metres = landmarker(model or full_landmark_model())(picture.crop(region, LANDMARK_PIXELS))
    raw = raw.reshape(-1, 5)
    refined, certainty = _refined(raw[:, :2] / LANDMARK_PIXELS, heatmap)
    pixels = region.to_picture(refined)
    points = np.column_stack([pixels, raw[:, 2] * region.side / LANDMARK_PIXELS, _sigmoid(raw[:, VISIBILITY])])
    next_region = Region.around_body(pixels[BODY_CENTRE], pixels[BODY_TOP])
    order = MIRRORED if region.mirrored else slice(LANDMARK_COUNT)
    return Body(float(presence[0]), points[order], certainty[order], next_region, Bends.of(metres.reshape(-1, 3)))


def _refined(points: np.ndarray, heatmap: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Moves each landmark to the centre of its heatmap's nearby mass, where the heatmap is confident."""
    cells = len(heatmap)
    centre = (points * cells).astype(int)
    columns = centre[:, 0, None, None] + HEATMAP_WINDOW
    rows = centre[:, 1, None, None] + HEATMAP_WINDOW[:, None]
    inside = (columns >= 0) & (columns < cells) & (rows >= 0) & (rows < cells)
    channels = np.arange(len(points))[:, None, None]
    mass = _sigmoid(heatmap[rows.clip(0, cells - 1), columns.clip(0, cells - 1), channels]) * inside
    moments = np.column_stack([(mass * columns).sum(axis=(1, 2)), (mass * rows).sum(axis=(1, 2))])
    peak = mass.max(axis=(1, 2)) * inside[:, 3, 3]
    centres = moments / (mass.sum(axis=(1, 2))[:, None] + 1e-9) / cells
    return np.where(peak[:, None] >= 0.5, centres, points), peak
