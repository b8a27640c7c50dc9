import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from processing.vision.scene.boxes import SceneBox, overlap, visible_part

from .pictures import box, boxes


def test_a_positive_angle_turns_clockwise_on_screen():
    assert box("bed", 0, 0, 4, 2, 90).corners == pytest.approx(np.array([[1, -2], [1, 2], [-1, 2], [-1, -2]]))


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        pytest.param(box("bed", 5, 0, 10, 10), pytest.approx(1 / 3), id="shifted"),
        pytest.param(box("bed", 0, 0, 10, 10, 45), pytest.approx(2**-0.5, abs=1e-5), id="turned"),
        pytest.param(box("bed", 0, 0, 5, 5), pytest.approx(0.25), id="inside"),
        pytest.param(box("bed", 30, 0, 10, 10), 0, id="apart"),
    ],
)
def test_overlap_with_a_square(other, expected):
    assert overlap(box("bed", 0, 0, 10, 10), other) == expected


@given(boxes, boxes)
def test_overlap_is_symmetric_and_bounded(first, second):
    assert 0 <= overlap(first, second) <= 1
    assert overlap(first, second) == pytest.approx(overlap(second, first), abs=1e-3)


@given(boxes, st.sampled_from([1, -1]))
def test_rectangle_describes_the_same_box_whichever_way_the_corners_run(original, direction):
    centre, size, degrees = SceneBox("bed", 1, original.corners[::direction]).rectangle
    assert -45 <= degrees <= 45
    assert overlap(SceneBox.rotated("bed", 1, centre, size, degrees), original) > 0.999


def test_visible_part_is_cut_at_the_edge():
    assert visible_part(box("staff", 0, 50, 40, 20), (100, 100)).rectangle == ((10, 50), (20, 20), 0)


def test_a_sliver_has_no_visible_part():
    assert visible_part(box("staff", -18, 50, 40, 20), (100, 100)) is None


def test_visible_part_keeps_the_angle():
    assert visible_part(box("staff", 0, 50, 40, 20, 20), (100, 100)).rectangle[2] == pytest.approx(20)
