"""Which frames may be skipped."""

import pytest

from processing.vision.pose.box import Box
from processing.vision.room.stillness import Stillness

from .figures import view_at

PATIENT = Box(200, 150, 400, 250)
HAND, NURSE = Box(300, 200, 312, 212), Box(0, 50, 60, 360)


@pytest.mark.parametrize(
    ("seconds", "changes", "is_skipped"),
    [(1, [], True), (5, [], False), (0.1, [HAND], False), (0.1, [NURSE], True), (0.5, [NURSE], False)],
    ids=["nothing", "nothing for long", "her hand", "a newcomer at once", "a newcomer a moment later"],
)
def test_a_frame_is_skipped_only_if_it_can_wait(seconds, changes, is_skipped):
    luma = view_at(seconds, *changes).pyramid.planes[0]
    assert Stillness(view_at(0), PATIENT).lasts(seconds, luma) is is_skipped
