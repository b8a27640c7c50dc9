import numpy as np

from processing.vision.alarms.profiles import StableProfile
from processing.vision.live import changes
from processing.vision.pose.estimator import Replay
from processing.vision.pose.track import Track
from tests.processing.vision.alarms.tracks import SIZE, lying, put_off_bed


def watched(monkeypatch, track, **values):
    monkeypatch.setattr(changes, "pose_for", lambda profile, bed: Replay(Track(track, SIZE, 8), ""))
    connection = changes.Connection(StableProfile(**values), None, SIZE, 0)
    return [(change["event"], change["state"], change["time"]) for _ in track for change in connection.see(None)]


def test_a_bed_exit_starts_and_ends(monkeypatch):
    track = lying()
    put_off_bed(track, 2, 4)
    assert watched(monkeypatch, track) == [("bed_exit", "start", 2.4), ("bed_exit", "end", 5.44)]


def test_a_switched_off_alarm_is_not_reported(monkeypatch):
    track = lying()
    put_off_bed(track, 2, 4)
    assert watched(monkeypatch, track, switched_off=["bed_exit"]) == []


def test_watching_for_bed_exit_alone_says_when_there_is_no_bed(monkeypatch):
    track = lying()
    track["off_bed"] = np.nan
    assert watched(monkeypatch, track, switched_off=["collision", "agitation"]) == [("unobservable", "start", 0)]
