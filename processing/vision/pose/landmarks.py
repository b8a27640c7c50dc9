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
HEELS = [29, 30]
TOES = [31, 32]
SIDES = ("left", "right")

FACE = list(range(11))  # the nose, eyes, ears and mouth
# Groups, each as a list for the left and a list for the right, with the joint nearest the trunk first.
HAND_BACKS = [list(side) for side in zip(WRISTS, PINKIES, INDEX_FINGERS, strict=True)]
WHOLE_HANDS = [list(side) for side in zip(WRISTS, PINKIES, INDEX_FINGERS, THUMBS, strict=True)]
FOREARMS = [[elbow, *hand] for elbow, hand in zip(ELBOWS, WHOLE_HANDS, strict=True)]
ARMS = [list(side) for side in zip(SHOULDERS, ELBOWS, WRISTS, INDEX_FINGERS, strict=True)]
FEET = [list(side) for side in zip(ANKLES, HEELS, TOES, strict=True)]

# The landmark that each one becomes in a mirror. Each eye has three in a row; after the eyes, left and right alternate.
MIRRORED = [NOSE, 4, 5, 6, 1, 2, 3]
MIRRORED += [index + 1 if index % 2 else index - 1 for index in range(EARS[0], LANDMARK_COUNT)]

# The landmark network adds two points that are not stored, which frame the body for the next look.
BODY_CENTRE = 33
BODY_TOP = 34

VISIBILITY = 3  # a landmark's column after x, y and z
VISIBLE = 0.5  # That is a probability, so below this the landmark's place is a guess.


def span(points: np.ndarray, one: int | list[int], other: int | list[int]) -> np.ndarray:
    """The distance between two landmarks, or between two lists of them pair by pair, in every frame."""
    return np.linalg.norm(points[..., one, :] - points[..., other, :], axis=-1)
