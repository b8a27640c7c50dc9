import csv
import io

import pytest

from processing.vision.alarms import scores
from processing.vision.alarms.profiles import PaperProfile, StableProfile

from .tracks import lying, put_off_bed, scored

FIRST_COLUMNS = ["time", "observed", "left_hand", "right_hand", "velocity", "collision", "agitation"]


def frames_csv(track, profile):
    file = io.StringIO()
    scores.write_frames_csv(scored(track, profile)[0], file)
    return list(csv.reader(file.getvalue().splitlines()))


def test_bed_exit_follows_the_papers_columns():
    track = lying()
    put_off_bed(track, 2, 8, 0.75)
    header, *_, last = frames_csv(track, StableProfile())
    assert (header, last[-2:]) == ([*FIRST_COLUMNS, "off_bed", "bed_exit"], ["0.7500", "1"])


@pytest.mark.parametrize("profile", [PaperProfile(), StableProfile(switched_off=["bed_exit"])])
def test_a_profile_without_bed_exit_has_no_columns_for_it(profile):
    assert frames_csv(lying(), profile)[0] == FIRST_COLUMNS


def test_the_columns_of_a_switched_off_alarm_stay_in_place_and_are_blank():
    _, first, *_ = frames_csv(lying(), StableProfile(switched_off=["collision"]))
    assert first == ["0.0000", "1", "", "", "0.0000", "", "0", "0.0000", "0"]


def test_a_long_file_has_every_row_once(monkeypatch):
    whole = frames_csv(lying(), StableProfile())
    monkeypatch.setattr(scores, "ROWS_AT_ONCE", 7)
    assert frames_csv(lying(), StableProfile()) == whole


def test_the_timeline_leaves_out_a_switched_off_alarm():
    profile = StableProfile(switched_off=["collision", "agitation"])
    assert list(scores.timeline(scored(lying(), profile)[0], profile)) == ["time", "off_bed", "exit_threshold"]
