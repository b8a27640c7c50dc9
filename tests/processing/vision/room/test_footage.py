"""The tracker on labelled footage of staff, empty beds and bed exits, and on changed copies of it."""

import csv

import pytest

from benchmarks.labelled_clips import Finding
from processing.vision.alarms.profiles import StableProfile
from processing.vision.pipeline import Outputs, analyze
from tests import needs
from tests.clips import ffmpeg

pytestmark = pytest.mark.slow


def summary(video):
    needs.weights()
    return analyze(video, StableProfile(), Outputs()).summary


def holds(cell, found, key):
    return Finding.in_result(found, key).fits(cell)


def changed(name, filters, folder):
    return ffmpeg("-i", needs.shared(name), "-an", "-vf", filters, "-preset", "veryfast", folder / "changed.mp4")


def cases(folder, every=1):
    """A case for each chosen row of a folder's labels or, without them, one that is skipped by name."""
    path = needs.SHARED / folder / "cases.csv"
    rows = list(csv.DictReader(path.read_text().splitlines()))[::every] if path.exists() else [{"clip": "cases.csv"}]
    return [pytest.param(folder, row, id=f"{folder}/{row['clip']}") for row in rows]


@pytest.mark.parametrize(("folder", "case"), [*cases("clips"), *cases("bedside"), *cases("bed_exits", every=9)])
def test_a_labelled_clip_gets_its_labels(folder, case):
    found = summary(needs.shared(f"{folder}/{case['clip']}"))
    labels = {key: cell for key, cell in case.items() if key != "clip" and cell}
    assert {key: found[key] for key, cell in labels.items() if not holds(cell, found, key)} == {}


def test_standing_up_is_a_bed_exit(tmp_path):
    found = summary(changed("bed_exits/geton_13.mp4", "reverse,tpad=stop_mode=clone:stop_duration=1", tmp_path))
    assert holds("starts 2.5-4.5", found, "bed_exit")


def test_sitting_up_on_the_edge_is_none(tmp_path):
    filters = "trim=start=1.4,setpts=PTS-STARTPTS,reverse,tpad=stop_mode=clone:stop_duration=2"
    assert summary(changed("bed_exits/geton_13.mp4", filters, tmp_path))["bed_exit"]["verdict"] == "quiet"


def test_a_visit_is_found_in_blurred_footage(tmp_path):
    found = summary(changed("bedside/visitor_comes_and_goes.mp4", "gblur=sigma=8", tmp_path))
    assert holds("off 0-1; on 5; on 8", found, "staff")


def test_a_hand_from_outside_the_picture_is_seen_in_a_dark_sleeve(tmp_path):
    found = summary(changed("clips/hand_to_mouth.mkv", "crop=440:330:100:30,eq=gamma=0.5", tmp_path))
    assert holds("starts 0.3-1.2", found, "collision")


def test_no_hand_is_imagined_in_a_swaying_close_up_without_hands(tmp_path):
    filters = "trim=end=3.7,crop=360:270:'400+20*sin(3*t)':'300+15*cos(2*t)',scale=640:480"
    assert summary(changed("clips/icu_flings_arm.mp4", filters, tmp_path))["collision"]["episodes"] == []


def test_a_reach_is_found_without_the_detectors_weights(tmp_path, monkeypatch):
    monkeypatch.setenv("AURA_MODEL_DIR", str(tmp_path))
    found = analyze(needs.shared("clips/icu_reaches_tube.mp4"), StableProfile(), Outputs()).summary
    assert holds("starts 3.5-4.6", found, "collision")
