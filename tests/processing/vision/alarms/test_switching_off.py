import pytest

from processing.vision.alarms.profiles import BadProfile, PaperProfile, StableProfile, parse_profile

from .tracks import lying, put_hand, put_off_bed, scored

ALARMS = [(method, event.key) for method in (StableProfile, PaperProfile) for event in method.possible_events()]


@pytest.mark.parametrize(("method", "key"), ALARMS)
def test_the_result_lacks_a_switched_off_alarm_and_is_otherwise_the_same(method, key):
    track = lying()
    put_hand(track, 1, 3)
    put_off_bed(track, 4, 6)
    track["points"][-10:, 0, 3] = 0
    _, expected = scored(track, method())
    del expected[key]
    assert scored(track, method(switched_off=[key]))[1] == expected


@pytest.mark.parametrize(
    ("method", "keys", "problem"),
    [
        ("stable", ["falls"], "the alarms are collision, agitation, bed_exit"),
        ("stable", ["collision", "agitation", "bed_exit"], "at least one alarm must stay on"),
        ("paper", ["collision", "agitation"], "at least one alarm must stay on"),
        ("stable", "collision", "valid tuple"),
    ],
)
def test_a_bad_list_is_refused(method, keys, problem):
    with pytest.raises(BadProfile, match=f"switched_off: .*{problem}"):
        parse_profile({"method": method, "switched_off": keys})


def test_the_order_of_the_list_makes_no_other_profile():
    profile = StableProfile(switched_off=["bed_exit", "collision", "bed_exit"])
    assert profile.model_dump(mode="json")["switched_off"] == ["collision", "bed_exit"]


def test_a_profile_with_every_alarm_on_has_no_list_among_its_values():
    assert "switched_off" not in PaperProfile().model_dump(mode="json")
