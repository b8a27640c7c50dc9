"""Runs stored by 0.1.0 had no bed exit alarm, and their landmarks have no bed."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from processing.models import Run
from processing.vision.alarms.profiles import StableProfile
from processing.vision.alarms.summary import verdicts_in
from processing.vision.methods import rescore
from processing.vision.overlay.drawing import Overlay
from processing.vision.pipeline import Outputs, analyze
from processing.vision.pose.estimator import Replay
from processing.vision.pose.track import Track

NOT_LOOKED_FOR = {"verdict": "unobservable", "episodes": [], "observed": 0, "reason": "the bed was not looked for"}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """By method, unsaved, with `landmarks` as a whole path."""
    folder = tmp_path_factory.mktemp("released")
    shutil.unpack_archive(Path(__file__).with_name("0.1.0") / "data.zip", folder)
    with closing(sqlite3.connect(folder / "aura.sqlite3")) as database:
        rows = database.execute("SELECT profile_values, result, landmarks FROM processing_run").fetchall()
    found = {}
    for values, result, landmarks in rows:
        run = Run(profile_values=json.loads(values), result=json.loads(result))
        run.verdicts, run.landmarks = verdicts_in(run.result), str(folder / "media" / landmarks)
        found[run.profile.method] = run
    return found


def redrawn(run, profile, outputs):
    landmarks = Path(str(run.landmarks))
    return analyze(landmarks.with_name("clean.mp4"), profile, outputs, pose=Replay(Track.load(landmarks), ""))


@pytest.mark.parametrize("method", ["stable", "paper"])
def test_a_redrawn_overlay_has_the_same_alarms_and_lines(runs, method, tmp_path, monkeypatch):
    run, written, status_lines = runs[method], set(), Overlay.status_lines

    def noting(overlay, reading):
        lines = status_lines(overlay, reading)
        written.update(text for text, _, _ in lines)
        return lines

    monkeypatch.setattr(Overlay, "status_lines", noting)
    assert redrawn(run, run.profile, Outputs(tmp_path / "overlay.mp4")).summary == run.result
    assert written == {"No alarm", "COLLISION ALARM"}


def test_todays_profile_says_that_the_bed_was_not_looked_for(runs):
    track = Track.load(Path(str(runs["stable"].landmarks)))
    assert rescore(track, StableProfile())[1]["bed_exit"] == NOT_LOOKED_FOR


def test_a_new_run_from_their_landmarks_says_so_too(runs):
    assert redrawn(runs["stable"], StableProfile(), Outputs()).summary["bed_exit"] == NOT_LOOKED_FOR
