"""The general object detector, on its real weights."""

import pytest

from processing.vision.pose.box import Box
from processing.vision.pose.crops import Pyramid
from processing.vision.room.objects import find_objects, object_network
from processing.vision.video.reader import VideoReader
from tests import needs

pytestmark = pytest.mark.slow

# Model-labelled, in the first frame
VISITOR, BED = Box(230, 20, 405, 540), Box(40, 290, 775, 540)


@pytest.fixture(scope="module")
def pyramid():
    needs.weights()
    with VideoReader.from_file(needs.shared("bedside/visitor_paces_by_empty_bed.mp4")) as reader:
        return Pyramid([plane.copy() for plane in next(iter(reader)).planes])


@pytest.mark.parametrize("mirrored", [False, True])
def test_it_finds_a_visitor_and_a_bed(mirrored, pyramid):
    found = find_objects(object_network(), pyramid, pyramid.box, mirrored=mirrored)
    assert found.people[0].box.overlap(VISITOR) > 0.8
    assert found.beds[0].box.overlap(BED) > 0.8


def test_a_closer_look_gives_boxes_in_the_whole_pictures_pixels(pyramid):
    found = find_objects(object_network(), pyramid, Box(170, 0, 480, 540), mirrored=True)
    assert found.people[0].box.overlap(VISITOR) > 0.8
