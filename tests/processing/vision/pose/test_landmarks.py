"""The landmark numbers, held against MediaPipe's own names for them."""

import pytest

from processing.vision.pose import landmarks

# As MediaPipe's documentation lists them: the face, and then each part on the left and on the right.
EYES = [f"{side}_eye{part}" for side in ("left", "right") for part in ("_inner", "", "_outer")]
PARTS = ["shoulder", "elbow", "wrist", "pinky", "index", "thumb", "hip", "knee", "ankle", "heel", "foot_index"]
NAMES = ["nose", *EYES, "left_ear", "right_ear", "mouth_left", "mouth_right"]
NAMES += [f"{side}_{part}" for part in PARTS for side in ("left", "right")]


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
def test_a_group_holds_its_parts_for_the_left_and_then_the_right(group, parts):
    found = [[NAMES[number] for number in side] for side in getattr(landmarks, group)]
    assert found == [[f"{side}_{part}" for part in parts] for side in landmarks.SIDES]


def test_a_mirror_swaps_left_and_right_and_nothing_else():
    swapped = [name.replace("left", "right") if "left" in name else name.replace("right", "left") for name in NAMES]
    assert [NAMES[number] for number in landmarks.MIRRORED] == swapped
