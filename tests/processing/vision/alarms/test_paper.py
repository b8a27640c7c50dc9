import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from processing.vision.alarms.paper import PaperRules
from processing.vision.alarms.profiles import PaperProfile
from processing.vision.alarms.summary import summarise
from processing.vision.pose.landmarks import EARS, INDEX_FINGERS, NOSE, WRISTS
from processing.vision.pose.track import OBSERVATION, Sight

SIZE = (1280, 720)
LEFT_INDEX = INDEX_FINGERS[0]
RIGHT_INDEX = INDEX_FINGERS[1]


def still(frames, rate=25):
    track = np.zeros(frames, OBSERVATION)
    track["time"] = np.arange(frames) / rate
    track["points"] = (0.5, 0.9, 0, 1)
    track["points"][:, NOSE] = (0.5, 0.2, 0, 1)
    return track


def read(track, **values):
    return PaperRules(PaperProfile(**values), SIZE).read(track)


def summary(track, **values):
    return summarise(read(track, **values), duration=len(track) / 25, profile=PaperProfile(), zone_names=["mouth"])


def test_the_score_is_the_papers_weighted_sum():
    track = still(1)
    track["points"][:, LEFT_INDEX, :3] = (0.5 + 100 / 1280, 0.2, 0.1)
    expected = 0.7 * (1 - 100 / 250) + 0.3 * (1 - np.hypot(100 / 1280, 0.1) / 0.3)
    assert read(track)["scores"][0] == pytest.approx([expected, 0], abs=1e-5)


def test_relative_radii_follow_head_and_hand_size():
    track = still(1)
    track["points"][:, EARS[0], 0] += 80 / 1280
    track["points"][:, WRISTS[0], 0] += 30 / 1280
    reading = read(track, radii="relative", relative_scale=1.5)[0]
    assert [reading["zones"][0, 2], *reading["hands"][:, 2]] == pytest.approx([120, 45, 45], abs=1e-2)


@pytest.mark.parametrize("rate", [10, 25, 60])
def test_persistence_and_hold_run_on_video_time(rate):
    track = still(10 * rate, rate)
    track["points"][rate : 2 * rate, RIGHT_INDEX, 1] = 0.2
    on = track["time"][read(track)["collision"]]
    assert (on[0], on[-1]) == pytest.approx((1.3, 8), abs=1.01 / rate)


def test_a_brief_touch_is_no_collision():
    brief = still(50)
    brief["points"][10:16, LEFT_INDEX, 1] = 0.2
    assert summary(brief)["collision"]["verdict"] == "quiet"


def test_a_flickering_touch_is_a_collision():
    flickering = still(50)
    flickering["points"][[10, 11, 12, 14, 15, 17, 18], LEFT_INDEX, 1] = 0.2
    (episode,) = summary(flickering)["collision"]["episodes"]
    assert (episode["start"], episode["hand"]) == (0.72, "left")


def test_a_hidden_hand_has_no_score():
    track = still(25)
    track["points"][:, LEFT_INDEX] = (0.5, 0.2, 0, 0.69)
    assert np.isnan(read(track)["scores"][:, 0]).all()
    assert summary(track)["collision"]["verdict"] == "quiet"


@pytest.mark.parametrize(("jump", "alarmed_frames"), [(0.17, 0), (0.19, 5), (0.6, 0)])
def test_one_jump_alarms_for_one_window_unless_it_is_small_or_implausible(jump, alarmed_frames):
    track = still(30)
    track["points"][10:, :, 2] += jump
    assert read(track)["agitation"].sum() == alarmed_frames


def test_the_window_does_not_grow_while_keypoints_are_hidden():
    track = still(100)
    track["points"][::2, :, 2] = 0.126
    track["points"][20:60:7, :20, 3] = 0
    assert not read(track)["agitation"].any()


def test_an_unseen_patient_is_never_called_calm():
    track = still(50)
    track["points"][10:], track["sight"][10:] = np.nan, Sight.NOBODY
    found = summary(track)
    assert (found["observed"], found["unobserved"]) == (0.2, [{"start": 0.4, "end": 2, "reason": "no patient found"}])
    assert {found[alarm]["verdict"] for alarm in ("collision", "agitation")} == {"unobservable"}


@given(st.integers(0, 1000), st.integers(1, 79))
def test_readings_do_not_depend_on_the_future_or_on_batching(seed, cut):
    track = still(80)
    track["points"] += np.random.default_rng(seed).normal(0, 0.12, track["points"].shape)
    track["points"][:, LEFT_INDEX, 1] -= 0.55
    rules = PaperRules(PaperProfile(), SIZE)
    assert np.concatenate([rules.read(track[:cut]), rules.read(track[cut:])]).tobytes() == read(track).tobytes()
