import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, bootstrap
from sklearn import metrics as sklearn

from analytics.stats.consensus import majority, vote_from_alarm_rating
from analytics.stats.folds import three_folds
from analytics.stats.metrics import confusion, paired_differences, performance, wilson_interval
from analytics.stats.planner import clips_needed, raters_needed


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


def test_wilson_does_not_claim_certainty_from_24_of_24():
    recall = performance(np.array([24, 1, 0, 38]), seed=1)["recall"]
    assert (recall.bootstrap, recall.wilson) == ((1, 1), pytest.approx((0.862, 1), abs=1e-3))


def test_a_paired_difference_cancels_what_two_profiles_share():
    labels, first = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [16, 2, 7, 38], axis=1)
    assert paired_differences(labels, first, first, seed=1)["f1"].bootstrap == (0, 0)
    better = paired_differences(labels, first, labels, seed=1)["recall"]
    assert better.value == pytest.approx(7 / 23)
    assert 0 < better.bootstrap[0] < better.value < better.bootstrap[1]


def test_each_fold_tunes_on_a_third_and_tests_on_the_rest():
    labels = np.tile([1.0, 0], (2, 32))
    labels[:, 63] = np.nan
    right = labels == 1
    folds = list(three_folds(labels, np.array([~right, right, right]), seed=1))
    assert [(fold.setting, len(fold.held_out)) for fold in folds] == [(1, 42)] * 3
    assert np.bincount(np.concatenate([fold.held_out for fold in folds])).tolist() == [2] * 63


def test_the_planner_gives_the_fewest_clips_and_raters_that_suffice():
    positives = clips_needed(width=0.14, recall=0.999999, specificity=0.999999, prevalence=0.5) // 2
    assert np.ptp(wilson_interval(positives, positives)) <= 0.14 < np.ptp(wilson_interval(positives - 1, positives - 1))
    # Shrout and Fleiss's table: 6 targets and 4 raters with ICC(3,1) = .715 give .909, from .68 to .99.
    assert raters_needed(width=0.311, clips=6, single_icc=0.715) == (4, pytest.approx(0.909, abs=1e-3))


@given(st.integers(0, 200), st.integers(0, 200))
def test_wilson_agrees_with_scipy(successes, failures):
    theirs = binomtest(successes, successes + failures + 1).proportion_ci(method="wilson")
    assert wilson_interval(successes, successes + failures + 1) == pytest.approx(tuple(theirs), abs=1e-12)
