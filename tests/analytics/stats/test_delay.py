import pytest

from analytics.stats.delay import alarm_delay


@pytest.mark.parametrize(
    ("onsets", "episodes", "delay"),
    [
        ([3, 3.5], [(4, 6)], 0.75),
        ([300], [(100.2, 103), (300.5, 304)], 0.5),
        ([300], [(100.2, 103)], None),
        ([300], [(100.2, 400)], None),
        ([20], [(14, 16), (27, 30)], 7),
        ([20], [(18, 25)], -2),
        ([10, 400], [(11, 13), (402, 404)], 1.5),
        ([10, 200, 200], [(11, 13)], None),
    ],
    ids=[
        "near",
        "second episode",
        "unrelated",
        "on for long",
        "over before",
        "early",
        "two events",
        "most saw another",
    ],
)
def test_a_delay_is_to_the_episode_that_belongs_to_the_onset(onsets, episodes, delay):
    assert alarm_delay(onsets, episodes) == delay
