"""Masks of where a person is, from the landmarks."""

import cv2
import numpy as np

from .landmarks import ARMS, FACE, HIPS, KNEES, SHOULDERS
from .verify import body_size

TRUNK = [*FACE, *SHOULDERS, *HIPS, *KNEES]
FINGER_REACH = 0.8  # fingertips lie this many wrist-to-knuckle lengths past the knuckles


def outline(points: np.ndarray, mask: np.ndarray, *, scale: float, margin: float) -> None:
    """Fills the hull of the landmarks, with `margin` pixels of the picture to spare."""
    hull = cv2.convexHull(np.rint(points[:, :2] * scale).astype(np.int32))
    cv2.fillConvexPoly(mask, hull, [1])
    cv2.polylines(mask, [hull], True, [1], max(1, round(2 * margin * scale)))


def silhouette(points: np.ndarray, mask: np.ndarray, *, scale: float) -> None:
    """Fills the trunk and each arm, but not the space between them."""
    size = body_size(points)
    outline(points[TRUNK], mask, scale=scale, margin=0.25 * size)
    for arm in ARMS:
        joints = points[arm, :2]
        joints = np.vstack([joints, joints[-1] + FINGER_REACH * (joints[-1] - joints[-2])])
        cv2.polylines(mask, [np.rint(joints * scale).astype(np.int32)], False, [1], max(1, round(0.45 * size * scale)))
