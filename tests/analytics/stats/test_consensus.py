import pytest

from analytics.stats.consensus import majority, vote_from_alarm_rating


@pytest.mark.parametrize(
    ("fired", "rating", "reason", "vote"),
    [
        (True, 5, None, True),
        (False, 3, None, False),
        (True, 2, "too_early", True),
        (True, 1, "too_late", True),
        (True, 1, "unnecessary", False),
        (False, 2, "missed", True),
        (True, 4, "unnecessary", True),
        (True, 1, None, None),
    ],
)
def test_a_vote_follows_the_alarm_unless_the_reason_reverses_it(fired, rating, reason, vote):
    assert vote_from_alarm_rating(fired=fired, rating=rating, reason=reason) is vote


@pytest.mark.parametrize(
    ("votes", "outcome", "label"),
    [([True, True, False], "yes", True), ([True, False] * 2, "tie", None), ([False, False], "no_quorum", None)],
    ids=["majority", "tie", "too few"],
)
def test_only_a_majority_of_enough_votes_gives_a_label(votes, outcome, label):
    consensus = majority(votes, quorum=3)
    assert (consensus.outcome, consensus.label) == (outcome, label)
