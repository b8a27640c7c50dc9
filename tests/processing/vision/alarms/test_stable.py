import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from processing.vision.alarms.profiles import ZONE_PRESETS, StableProfile
from processing.vision.alarms.stable import StableRules
from processing.vision.alarms.summary import summarise
from processing.vision.pose.landmarks import WRISTS
from processing.vision.pose.track import Sight

from .tracks import BODY, lying, put_hand


def summary(track, size=(1000, 1000), **values):
    profile = StableProfile(**values)
    rules = StableRules(profile, size)
    return summarise(rules.read(track), duration=8, profile=profile, zone_names=rules.zone_names)


def test_a_blip_is_no_episode():
    track = lying()
    put_hand(track, 0.5, 0.58)
    assert summary(track)["collision"]["episodes"] == []


def test_touches_close_together_are_one_episode():
    track = lying()
    for start, end in [(0.5, 0.58), (2, 2.6), (3.4, 4)]:
        put_hand(track, start, end)
    (episode,) = summary(track)["collision"]["episodes"]
    assert episode == {"start": 2.16, "end": 5.44, "peak": 1, "hand": "left", "zone": "mouth"}


@pytest.mark.parametrize(("seen_there_first", "ends"), [(True, [4.96]), (False, [])])
def test_a_hidden_hand_is_a_risk_only_if_it_was_last_seen_at_the_mouth(seen_there_first, ends):
    track = lying()
    put_hand(track, 1, 1.5, visibility=seen_there_first)
    put_hand(track, 1.5, 8, place=(0.5, 0.6), visibility=0)
    assert [episode["end"] for episode in summary(track)["collision"]["episodes"]] == ends


def test_another_line_is_guarded_only_when_its_zone_is_on():
    track = lying()
    put_hand(track, 1, 3, place=(0.542, 0.32))
    assert summary(track)["collision"]["verdict"] == "quiet"
    guarded = summary(track, zones=[ZONE_PRESETS["mouth"], ZONE_PRESETS["left chest tube"]])
    assert guarded["collision"]["episodes"][0]["zone"] == "left chest tube"


@pytest.mark.slow
@given(st.sampled_from([10, 12.5, 15]), st.floats(0.3, 1.5), st.integers(200, 4000), st.sampled_from([1.5, 2.2]))
def test_speed_is_in_body_sizes_per_second_at_any_rate_distance_and_resolution(rate, nearness, pixels, speed):
    track = lying(rate=rate)
    track["points"][:, WRISTS[1], 0] += BODY * speed * np.clip(track["time"] - 2, 0, 1)
    track["points"][..., :2] *= nearness
    track["body_size"] *= nearness
    assert summary(track, (pixels, pixels))["agitation"]["verdict"] == "quiet"  # No pixel confirmed it.
    track["moved"] = True
    peaks = [episode["peak"] for episode in summary(track, (pixels, pixels))["agitation"]["episodes"]]
    assert peaks == pytest.approx([speed] if speed > StableProfile().speed_threshold else [], abs=0.01)


@pytest.mark.slow
@given(st.integers(0, 1000), st.lists(st.integers(1, 99), min_size=1, max_size=8, unique=True))
def test_readings_do_not_depend_on_the_future_or_on_batching(seed, cuts):
    chance, track = np.random.default_rng(seed), lying(4, 25)
    put_hand(track, 1, 3)
    track["points"] += chance.normal(0, (0.02, 0.02, 0, 0.4), track["points"].shape)
    track["points"][40:46, :, :] = track["body_size"][40:46, None, None] = np.nan
    track["off_bed"] = chance.choice([0, 1, 1, np.nan], len(track))
    track["moved"], track["sampled"][1::2] = chance.random(track["moved"].shape) < 0.7, False
    whole, rules = StableRules(StableProfile(), (640, 480)).read(track), StableRules(StableProfile(), (640, 480))
    pieces = np.concatenate([rules.read(piece) for piece in np.split(track, sorted(cuts))])
    for name in whole.dtype.names:
        np.testing.assert_array_equal(pieces[name], whole[name], name)


def test_a_patient_without_a_pose_is_not_called_calm():
    track = lying()
    track["sight"], track["points"] = Sight.NO_POSE, np.nan
    assert summary(track)["agitation"]["verdict"] == "unobservable"
