"""Time without frames is unobserved: never calm, and never part of an alarm."""

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from processing.vision.alarms.profiles import PaperProfile, StableProfile
from processing.vision.alarms.scores import timeline
from processing.vision.methods import rescore, rules_for
from processing.vision.pipeline import Outputs, analyze
from processing.vision.pose.track import OBSERVATION
from tests import needs
from tests.clips import decoded, ffmpeg, joined, restamped

pytestmark = pytest.mark.slow
both_methods = pytest.mark.parametrize("profile", [StableProfile(), PaperProfile()], ids=["stable", "paper"])


@pytest.fixture(scope="module")
def ten_minutes_missing(calm_clip, tmp_path_factory):
    target = tmp_path_factory.mktemp("gaps") / "a.mp4"
    return restamped(calm_clip, target, lambda seconds: seconds + 600 if seconds >= 2 else seconds)


@pytest.fixture(scope="module")
def dropout_analysis(ten_minutes_missing):
    return analyze(ten_minutes_missing, StableProfile(), Outputs())


@both_methods
def test_a_calm_clip_with_a_long_dropout_is_unobservable(profile, ten_minutes_missing):
    found = analyze(ten_minutes_missing, profile, Outputs()).summary
    assert found["unobserved"] == [{"start": 2, "end": 602, "reason": "no picture"}]
    assert found["observed"] == 0.007
    assert (found["agitation"]["verdict"], found["agitation"]["reason"]) == ("unobservable", "no picture")


def test_an_alarm_ends_where_the_frames_do():
    found = analyze(needs.shared("cameras/hour_missing.ts"), StableProfile(), Outputs()).summary
    episodes = [(episode["start"], episode["end"]) for episode in found["collision"]["episodes"]]
    assert np.ravel(episodes) == pytest.approx([4.2, 5.6, 3604.1, 3605.6], abs=0.3)
    assert found["observed"] < 0.01


def test_the_overlay_goes_dark_for_the_gap(ten_minutes_missing, tmp_path):
    analysis = analyze(ten_minutes_missing, StableProfile(), Outputs(tmp_path / "overlay.mp4"))
    dark = [time for time, pixels in decoded(tmp_path / "overlay.mp4") if np.median(pixels) < 5]
    assert dark == pytest.approx([2], abs=0.01)
    assert analysis.frame_rate == pytest.approx(12, abs=0.01)


def test_stored_landmarks_give_the_same_gap(dropout_analysis):
    _, summary = rescore(dropout_analysis.track, StableProfile())
    assert summary == dropout_analysis.summary


def test_the_timeline_breaks_at_the_gap(dropout_analysis):
    readings, _ = rescore(dropout_analysis.track, StableProfile())
    drawn = timeline(readings, StableProfile())
    assert drawn["speed"][drawn["time"].index(2)] is None


@both_methods
@given(steps=st.lists(st.sampled_from([0.04, 0.5, 1.4, 2, 600]), min_size=2, max_size=20), data=st.data())
def test_gaps_are_the_same_however_the_track_is_cut_into_batches(profile, steps, data):
    observations = np.zeros(len(steps), OBSERVATION)
    observations["time"], observations["sampled"], observations["body_size"] = np.cumsum(steps), True, 0.1
    batches = np.split(observations, [data.draw(st.integers(1, len(steps) - 1))])
    rules, whole = rules_for(profile, (640, 360)), rules_for(profile, (640, 360)).read(observations)
    assert np.concatenate([rules.read(batch) for batch in batches]).tobytes() == whole.tobytes()
    assert len(whole) == len(steps) + sum(step > 1.5 for step in steps[1:])
    assert (np.diff(whole["time"]) > 0).all()


def test_a_last_frame_that_is_held_for_ten_minutes_is_a_gap(calm_clip, tmp_path):
    in_order = ffmpeg("-i", calm_clip, "-bf", 0, tmp_path / "in_order.mp4")
    with av.open(str(in_order)) as original, av.open(str(tmp_path / "a.mp4"), "w") as copy:
        stream = copy.add_stream_from_template(original.streams.video[0])
        packets = [packet for packet in original.demux(video=0) if packet.size]
        packets[-1].duration = round(600 / packets[-1].time_base)
        for packet in packets:
            packet.stream = stream
            copy.mux(packet)
    analysis = analyze(tmp_path / "a.mp4", StableProfile(), Outputs(tmp_path / "overlay.mp4"))
    assert analysis.summary["collision"]["verdict"] == "unobservable"
    assert analysis.summary["unobserved"] == [{"start": 4, "end": pytest.approx(604, abs=0.1), "reason": "no picture"}]
    assert timeline(rescore(analysis.track, StableProfile())[0], StableProfile())["speed"][-1] is None


def test_after_a_restart_the_patient_is_looked_for_afresh(tmp_path):
    """The recorder was off for an unknown time, so whoever now lies there did not walk in."""
    pieces = [
        ffmpeg(
            "-i", needs.shared(f"clips/{name}.mp4"), "-an", "-s", "640x360", "-c:v", "libx264", tmp_path / f"{name}.ts"
        )
        for name in ("still_patient", "icu_reaches_tube")
    ]
    found = analyze(joined(tmp_path / "a.ts", *pieces), StableProfile(), Outputs()).summary
    assert found["observed"] == 1
    assert found["collision"]["episodes"][0]["start"] == pytest.approx(found["duration"] - 1.5, abs=0.5)
