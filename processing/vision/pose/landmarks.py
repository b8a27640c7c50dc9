"""MediaPipe Pose's landmark numbers. Pairs are (left, right), as the patient would name them."""

import numpy as np

LANDMARK_COUNT = 33
NOSE = 0
INNER_EYES = [1, 4]
EARS = [7, 8]
MOUTH_CORNERS = [9, 10]
SHOULDERS = [11, 12]
ELBOWS = [13, 14]
WRISTS = [15, 16]
PINKIES = [17, 18]
INDEX_FINGERS = [19, 20]
THUMBS = [21, 22]
HIPS = [23, 24]
KNEES = [25, 26]
ANKLES = [27, 28]
SIDES = ("left", "right")


def span(points: np.ndarray, one: int | list[int], other: int | list[int]) -> np.ndarray:
    """The distance between two landmarks, or between two lists of them pair by pair, in every frame."""
    return np.linalg.norm(points[..., one, :] - points[..., other, :], axis=-1)
