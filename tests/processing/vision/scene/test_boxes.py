import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from processing.vision.scene.boxes import LABELS, SceneBox, overlap, visible_part

from .pictures import box

quick = settings(max_examples=60, derandomize=True, deadline=None)
places, sides = st.floats(-20, 400), st.floats(8, 300)
boxes = st.builds(box, st.sampled_from(LABELS), places, places, sides, sides, st.floats(-360, 360))


def test_a_positive_angle_turns_clockwise_on_screen():
    assert box("bed", 0, 0, 4, 2, 90).corners == pytest.approx(np.array([[1, -2], [1, 2], [-1, 2], [-1, -2]]))


def test_overlap_of_known_shapes():
    square = box("bed", 0, 0, 10, 10)
    assert overlap(square, box("bed", 5, 0, 10, 10)) == pytest.approx(1 / 3)
    assert overlap(square, box("bed", 0, 0, 10, 10, 45)) == pytest.approx(2**-0.5, abs=1e-5)
    assert overlap(square, box("bed", 0, 0, 5, 5)) == pytest.approx(0.25)
    assert overlap(square, box("bed", 30, 0, 10, 10)) == 0


@quick
@given(boxes, boxes)
def test_overlap_is_symmetric_and_bounded(first, second):
    assert 0 <= overlap(first, second) <= 1
    assert overlap(first, second) == pytest.approx(overlap(second, first), abs=1e-3)


@quick
@given(boxes, st.sampled_from([1, -1]))
def test_rectangle_describes_the_same_box_whichever_way_the_corners_run(original, direction):
    centre, size, degrees = SceneBox("bed", 1, original.corners[::direction]).rectangle
    assert -45 <= degrees <= 45
    assert overlap(SceneBox.rotated("bed", 1, centre, size, degrees), original) > 0.999


def test_visible_part_is_cut_at_the_edge_and_slivers_are_dropped():
    assert visible_part(box("staff", 0, 50, 40, 20), (100, 100)).rectangle == ((10, 50), (20, 20), 0)
    assert visible_part(box("staff", -18, 50, 40, 20), (100, 100)) is None
    assert visible_part(box("staff", 0, 50, 40, 20, 20), (100, 100)).rectangle[2] == pytest.approx(20)
