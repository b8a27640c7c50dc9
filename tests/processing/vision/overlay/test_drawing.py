import numpy as np
import pytest

from processing.vision.alarms.profiles import StableProfile
from processing.vision.methods import rules_for
from processing.vision.overlay.drawing import Overlay
from processing.vision.pose.track import Sight
from processing.vision.video.picture import black
from tests.processing.vision.alarms.tracks import SIZE, lose_pose, lying, put_off_bed

ONLY_BED_EXIT = ["collision", "agitation"]


def last_reading(track, switched_off):
    profile = StableProfile(switched_off=switched_off)
    return Overlay(size=SIZE, source_size=SIZE, profile=profile), rules_for(profile, SIZE).read(track)[-1]


def lines(track, switched_off=()):
    overlay, reading = last_reading(track, switched_off)
    return [text for text, _, _ in overlay.status_lines(reading)]


def brightness(switched_off=()):
    overlay, reading = last_reading(lying(), switched_off)
    return overlay.draw(black(SIZE, 0), reading).planes[0]


def test_a_bed_exit_has_a_banner():
    track = lying()
    put_off_bed(track, 6, 8)
    assert lines(track) == ["BED EXIT ALARM"]


def test_a_switched_off_alarm_has_no_banner():
    track = lying()
    put_off_bed(track, 6, 8)
    assert lines(track, ["bed_exit"]) == ["No alarm"]


def test_bed_exit_has_no_readout():
    np.testing.assert_array_equal(brightness(), brightness(["bed_exit"]))


@pytest.mark.parametrize(("switched_off", "has_auras"), [([], True), (["collision"], False)])
def test_the_auras_go_with_the_collision_alarm(switched_off, has_auras):
    assert (np.ptp(brightness(switched_off)[100:800]) > 0) == has_auras


def test_while_the_bed_is_watched_the_grey_line_names_the_other_events():
    track = lying()
    lose_pose(track, 6, 8)
    assert lines(track) == ["Unobservable: collision, agitation"]


def test_while_the_banner_is_on_the_grey_line_names_the_other_events():
    track = lying()
    put_off_bed(track, 6, 7.5)
    put_off_bed(track, 7.5, 8, np.nan)
    lose_pose(track, 7.5, 8, Sight.LOST)
    assert lines(track) == ["BED EXIT ALARM", "Unobservable: collision, agitation"]


def test_with_nothing_watched_the_grey_line_gives_the_reason():
    track = lying()
    put_off_bed(track, 6, 8, np.nan)
    lose_pose(track, 6, 8, Sight.LOST)
    assert lines(track) == ["Unobservable: patient out of sight"]


def test_bed_exit_alone_needs_no_pose():
    track = lying()
    lose_pose(track, 6, 8)
    assert lines(track, ONLY_BED_EXIT) == ["No alarm"]


def test_bed_exit_alone_is_unobservable_without_a_bed():
    track = lying()
    track["off_bed"] = np.nan
    assert lines(track, ONLY_BED_EXIT) == ["Unobservable: no bed found under the patient"]
