import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bootstrap
from sklearn import metrics as sklearn

from analytics.stats.consensus import majority, vote_from_alarm_rating
from analytics.stats.metrics import confusion, performance


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=40))
def test_point_estimates_agree_with_scikit_learn(pairs):
    labels, alarms = np.array([(True, True), *pairs]).T
    found = performance(confusion(labels, alarms), seed=1)
    for name in ("accuracy", "precision", "recall", "f1"):
        assert found[name].value == pytest.approx(getattr(sklearn, f"{name}_score")(labels, alarms))


def test_the_interval_is_that_of_resampling_clips():
    labels, alarms = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [16, 2, 7, 38], axis=1)

    def f1(labels, alarms, axis):
        return 2 * (labels * alarms).sum(axis) / (labels + alarms).sum(axis)

    theirs = bootstrap((labels, alarms), f1, paired=True, method="percentile", random_state=1).confidence_interval
    ours = performance(confusion(labels, alarms), seed=1)
    assert ours["f1"].bootstrap == pytest.approx(tuple(theirs), abs=0.01)
    assert ours == performance(confusion(labels, alarms), seed=1)


def test_an_alarm_that_never_went_off_has_no_precision():
    precision = performance(np.array([0, 0, 3, 5]), seed=1)["precision"]
    assert (precision.value, precision.note) == (None, "The alarm never went off.")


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


def test_a_tie_or_too_few_votes_give_no_label():
    votes = [[True, True, False], [True, False] * 2, [False, False]]
    assert [majority(cast, quorum=3).label for cast in votes] == [True, None, None]
