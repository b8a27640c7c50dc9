"""Boxes' areas and overlaps."""

from hypothesis import given, settings
from hypothesis import strategies as st

from processing.vision.pose.box import Box

places, lengths = st.integers(-50, 200), st.integers(1, 200)
boxes = st.builds(lambda x, y, width, height: Box(x, y, x + width, y + height), places, places, lengths, lengths)


def test_half_of_a_box_lies_in_its_neighbour():
    one, other = Box(0, 0, 10, 10), Box(5, 0, 15, 10)
    assert (one.share_in(other), one.overlap(other)) == (0.5, 1 / 3)


def test_boxes_that_are_apart_both_ways_share_nothing():
    assert Box(0, 0, 10, 10).overlap(Box(20, 20, 30, 30)) == 0


@settings(derandomize=True)
@given(boxes, boxes)
def test_overlap_is_mutual_and_no_more_than_either_share(one, other):
    assert 0 <= one.overlap(other) == other.overlap(one) <= min(one.share_in(other), other.share_in(one))


@settings(derandomize=True)
@given(boxes, boxes)
def test_a_joined_box_holds_both(one, other):
    assert one.share_in(one.joined(other)) == other.share_in(one.joined(other)) == 1
