import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from processing.vision.scene.care import care_summary, write_intervals_csv


def summary(spans, duration):
    times = [index / 5 for index in range(int(duration * 5))]
    return care_summary(times, [any(start <= t < end for start, end in spans) for t in times], duration)


def test_a_short_absence_does_not_end_a_visit():
    assert summary([(1, 4), (6, 9)], 30)["visits"] == [{"start": 1, "end": 9}]


def test_a_blip_is_no_visit():
    assert summary([(15, 15.6), (20, 30)], 30)["visits"] == [{"start": 20, "end": 30}]


def test_care_minutes_are_the_visits_added_up():
    found = summary([(1, 4), (6, 9), (15, 15.6), (20, 30)], 30)
    assert found["visits"] == [{"start": 1, "end": 9}, {"start": 20, "end": 30}]
    assert found["care_minutes"] == 0.3


def test_a_visit_across_the_hour_counts_once_and_shares_its_minutes():
    assert summary([(3540, 3720)], 3800)["hours"] == [
        {"hour": 0, "visits": 1, "care_minutes": 1},
        {"hour": 1, "visits": 0, "care_minutes": 2},
    ]


def test_no_samples_mean_no_care():
    assert care_summary([], [], 0)["visits"] == []


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.booleans(), min_size=1, max_size=60), st.sampled_from([0.2, 1.0, 700.0]))
def test_visits_are_apart_and_the_hours_add_up(present, step):
    found = care_summary([index * step for index in range(len(present))], present, len(present) * step)
    edges = [visit[edge] for visit in found["visits"] for edge in ("start", "end")]
    assert edges == sorted(set(edges))
    assert sum(hour["visits"] for hour in found["hours"]) == len(found["visits"])
    assert sum(hour["care_minutes"] for hour in found["hours"]) == pytest.approx(found["care_minutes"], abs=0.01)


def test_intervals_as_csv():
    file = io.StringIO()
    write_intervals_csv([{"start": 1.2, "end": 9}], file)
    assert file.getvalue().splitlines() == ["start_seconds,end_seconds,duration_seconds", "1.200,9.000,7.800"]


def test_a_gap_in_the_video_is_no_care():
    times = [0, 1, 2, 3, 3600, 3601, 3602]
    assert care_summary(times, [True] * 7, 3603)["visits"] == [{"start": 0, "end": 4}, {"start": 3600, "end": 3603}]
