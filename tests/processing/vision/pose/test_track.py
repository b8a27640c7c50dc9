import numpy as np
import pytest

from processing.vision.pose import track as track_module
from processing.vision.pose.track import FORMAT_VERSION, OBSERVATION, BadLandmarks, Sight, Track, blank_observations

FIRST_FIELDS = ("time", "sight", "points", "sampled", "moved", "body_size", "staff")


@pytest.fixture
def track():
    """Something in every field, and a last frame in which the patient is out of sight."""
    chance = np.random.default_rng(0)
    observations = np.zeros(3, OBSERVATION)
    observations["time"] = [0, 0.04, 0.08]
    observations["sight"] = [Sight.SEEN, Sight.SEEN, Sight.LOST]
    observations["points"] = chance.random(observations["points"].shape)
    observations["points"][-1] = np.nan
    observations["sampled"] = [True, False, True]
    observations["moved"] = chance.random(observations["moved"].shape) < 0.5
    observations["body_size"] = [0.1, 0.11, np.nan]
    observations["staff"] = [False, True, True]
    return Track(observations, source_size=(640, 360), duration=0.12)


def test_a_file_of_the_present_version_is_read_back_equal(track, tmp_path):
    track.save(tmp_path / "landmarks.npz")
    read = Track.load(tmp_path / "landmarks.npz")
    assert read.observations.dtype == OBSERVATION
    assert read.observations[:].tobytes() == track.observations[:].tobytes()
    assert (read.source_size, read.duration) == ((640, 360), 0.12)


def test_a_long_track_with_repeats_is_read_back_equal(track, tmp_path):
    observations = np.tile(track.observations[:].repeat([1, 3, 2]), 1500)
    observations["time"] = np.arange(len(observations)) / 25
    Track(observations, (640, 360), 360).save(tmp_path / "landmarks.npz")
    assert Track.load(tmp_path / "landmarks.npz").observations[:].tobytes() == observations.tobytes()


@pytest.fixture
def first_version(track, tmp_path):
    columns = {name: track.observations[name] for name in FIRST_FIELDS}
    np.savez_compressed(tmp_path / "first.npz", version=1, source_size=(640, 360), duration=0.12, **columns)
    return Track.load(tmp_path / "first.npz")


def test_a_file_of_the_first_version_is_read_with_no_boxes(track, first_version):
    expected = blank_observations(3)
    for name in FIRST_FIELDS:
        expected[name] = track.observations[name]
    assert first_version.observations[:].tobytes() == expected.tobytes()


def test_landmarks_of_the_first_version_never_claim_a_search_for_the_bed(first_version, tmp_path):
    first_version.save(tmp_path / "again.npz")
    assert (first_version.looked_for_bed, Track.load(tmp_path / "again.npz").looked_for_bed) == (False, False)


def test_a_file_of_a_later_version_is_refused(track, tmp_path, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(track_module, "FORMAT_VERSION", FORMAT_VERSION + 1)
        track.save(tmp_path / "landmarks.npz")
    with pytest.raises(BadLandmarks, match=f"by a later AURA, in format {FORMAT_VERSION + 1}. Upgrade first"):
        Track.load(tmp_path / "landmarks.npz")
