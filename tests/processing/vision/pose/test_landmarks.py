"""The landmark numbers, held against MediaPipe's own names for them."""

import pytest

from processing.vision.pose import landmarks

pytestmark = pytest.mark.slow  # Importing MediaPipe takes most of a second.


@pytest.fixture(scope="module")
def names():
    from mediapipe.python.solutions.pose import PoseLandmark

    return [landmark.name.lower() for landmark in PoseLandmark]


@pytest.mark.parametrize(
    ("group", "parts"),
    [
        ("HAND_BACKS", ["wrist", "pinky", "index"]),
        ("WHOLE_HANDS", ["wrist", "pinky", "index", "thumb"]),
        ("FOREARMS", ["elbow", "wrist", "pinky", "index", "thumb"]),
        ("ARMS", ["shoulder", "elbow", "wrist", "index"]),
        ("FEET", ["ankle", "heel", "foot_index"]),
    ],
)
def test_a_group_holds_its_parts_for_the_left_and_then_the_right(group, parts, names):
    found = [[names[number] for number in side] for side in getattr(landmarks, group)]
    assert found == [[f"{side}_{part}" for part in parts] for side in landmarks.SIDES]


def test_a_mirror_swaps_left_and_right_and_nothing_else(names):
    swapped = [name.replace("left", "right") if "left" in name else name.replace("right", "left") for name in names]
    assert [names[number] for number in landmarks.MIRRORED] == swapped
