import numpy as np
import pytest

from processing.vision.alarms.profiles import PaperProfile, StableProfile
from processing.vision.pose.track import Sight

from .tracks import lose_pose, lying, put_off_bed, scored


def bed_exit(track, **values):
    return scored(track, StableProfile(**values))[1]["bed_exit"]


def test_a_patient_who_stays_in_bed_is_quiet():
    assert bed_exit(lying()) == {"verdict": "quiet", "episodes": [], "observed": 1}


def test_leaving_the_bed_alarms_after_the_persistence_and_until_the_hold_ends():
    track = lying()
    put_off_bed(track, 2, 4, 0.9)
    assert bed_exit(track) == {
        "verdict": "alarm",
        "episodes": [{"start": 2.4, "end": 5.44, "peak": 0.9}],
        "observed": 1,
    }


def test_a_moment_over_the_edge_is_no_exit():
    track = lying()
    put_off_bed(track, 2, 2.3)
    assert bed_exit(track)["verdict"] == "quiet"


@pytest.mark.parametrize(("threshold", "verdict"), [(0.5, "quiet"), (0.3, "alarm")])
def test_the_threshold_says_how_far_is_out(threshold, verdict):
    track = lying()
    put_off_bed(track, 2, 6, 0.4)
    assert bed_exit(track, exit_threshold=threshold)["verdict"] == verdict


@pytest.mark.parametrize(("between", "verdict"), [(np.nan, "alarm"), (0, "quiet")])
def test_time_in_which_her_place_is_unknown_takes_no_evidence_away(between, verdict):
    track = lying()
    put_off_bed(track, 2, 5.3)
    put_off_bed(track, 2.3, 5, between)
    assert bed_exit(track)["verdict"] == verdict


def test_the_alarm_does_not_last_while_her_place_is_unknown():
    track = lying()
    put_off_bed(track, 2, 4)
    put_off_bed(track, 4, 8, np.nan)
    assert bed_exit(track)["episodes"][0]["end"] == 5.44


def test_the_bed_is_watched_without_a_pose():
    track = lying()
    lose_pose(track, 0, 8)
    _, summary = scored(track)
    assert (summary["bed_exit"]["verdict"], summary["collision"]["verdict"]) == ("quiet", "unobservable")


@pytest.mark.parametrize(
    ("sight", "reason"),
    [
        (Sight.SEEN, "no bed found under the patient"),
        (Sight.NO_POSE, "no bed found under the patient"),
        (Sight.NOBODY, "no patient found"),
    ],
)
def test_without_her_place_it_is_unobservable_with_the_reason(sight, reason):
    track = lying()
    track["sight"], track["off_bed"] = sight, np.nan
    assert bed_exit(track) == {"verdict": "unobservable", "episodes": [], "observed": 0, "reason": reason}


def test_the_papers_method_does_not_look_for_it():
    assert "bed_exit" not in scored(lying(), PaperProfile())[1]
