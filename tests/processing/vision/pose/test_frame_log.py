import numpy as np
import pytest

from processing.vision.pose import frame_log, spool
from processing.vision.pose.frame_log import FrameLog
from processing.vision.pose.track import OBSERVATION, blank_observations


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(frame_log, "BATCH", 7)
    monkeypatch.setattr(spool, "MOST_IN_MEMORY", 2 * OBSERVATION.itemsize)


@pytest.fixture
def frames():
    """Thirty, in which the place on the bed changes every fifth."""
    frames = blank_observations(30)
    frames["time"], frames["sampled"][::2], frames["off_bed"] = np.arange(30) / 25, True, np.arange(30) // 5 / 10
    return frames


@pytest.fixture(params=[0, 13, 30], ids=["at once", "mixed", "one by one"])
def log(request, frames):
    log = FrameLog(OBSERVATION)
    for index in range(request.param):
        log.append(frames[index, ...])
    log.extend(frames[request.param :])
    return log


@pytest.mark.parametrize(
    "key", ["time", "sampled", "off_bed", "points", 0, -1, np.s_[8:21], np.s_[-12:], np.s_[::4], np.s_[:0]]
)
def test_it_gives_what_an_array_would(log, frames, key):
    assert (log[key].shape, log[key].tobytes()) == (frames[key].shape, frames[key].tobytes())


def test_its_batches_are_all_the_frames(log, frames):
    assert np.concatenate(list(log.batches())).tobytes() == frames.tobytes()


def test_a_repeated_row_is_kept_once(log):
    assert sum(map(len, log.changes())) == 6


def test_it_can_be_read_while_it_grows(log, frames):
    log[:3]
    log.append(frames[0, ...])
    assert log[-2:].tobytes() == frames[[-1, 0]].tobytes()


def test_a_row_may_be_changed_once_it_is_added(frames):
    log, row = FrameLog(OBSERVATION), frames[0, ...]
    log.append(row)
    row["off_bed"] = 1
    log.append(row)
    assert log["off_bed"].tolist() == [0, 1]
