import numpy as np

from processing.vision.scene.sequence import ClipState

# A bed, the same bed again, faint staff, and a candidate that is not a number.
OUTPUT = np.array(
    [
        (10, 10, 8, 8, 0.9, 0, 0, 0, 0),
        (11, 10, 8, 8, 0.8, 0, 0, 0, 0),
        (30, 10, 8, 8, 0, 0.2, 0, 0, 0),
        (np.nan, 1, 1, 1, 1, 1, 1, 1, 0),
    ]
).T


def test_duplicates_and_broken_candidates_are_dropped():
    found = ClipState("encoded", least_score=0.01).boxes_from(OUTPUT)
    assert [(each.label, each.score) for each in found] == [("bed", 0.9), ("staff", 0.2)]


def test_only_confident_boxes_are_fed_back():
    state = ClipState("encoded", least_score=0.01)
    state.boxes_from(OUTPUT)
    blue = state.input_for(np.zeros((20, 40, 3), np.uint8))[..., 2]
    assert (blue[10, 10], blue[10, 30]) == (32, 0)
