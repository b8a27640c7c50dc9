import pytest

from processing.vision.alarms.profiles import BadProfile, load_profile


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"method": "paper", "hold": -1}', "hold"),
        ('{"method": "paper", "hodl": 1}', "hodl"),
        ('{"method": "paper", "hold": 1, "hold": 2}', "more than once"),
        ("[]", "method"),
        ("{", "not valid JSON"),
    ],
)
def test_a_bad_profile_file_names_the_cause(text, cause, tmp_path):
    (tmp_path / "profile.json").write_text(text)
    with pytest.raises(BadProfile, match=cause):
        load_profile(str(tmp_path / "profile.json"))
