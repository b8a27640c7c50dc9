import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, bootstrap
from sklearn import metrics as sklearn

from analytics.stats.metrics import CELLS, confusion, paired_differences, performance, point_estimates, wilson_interval

VERDICT_OF = np.array(["quiet", "alarm"])
# 16 true positives, 2 false positives, 7 false negatives and 38 true negatives.
LABELS, ALARMS = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [16, 2, 7, 38], axis=1)


def counts(**of_cells):
    return np.array([of_cells.get(cell, 0) for cell in CELLS])


@pytest.mark.slow
@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=40))
def test_point_estimates_agree_with_scikit_learn(pairs):
    labels, alarms = np.array([(True, True), *pairs], int).T
    found = performance(confusion(labels, VERDICT_OF[alarms]), seed=1)
    for name in ("accuracy", "precision", "recall", "f1"):
        assert found[name].value == pytest.approx(getattr(sklearn, f"{name}_score")(labels, alarms))


def test_the_interval_is_that_of_resampling_clips():
    def f1(labels, alarms, axis):
        return 2 * (labels * alarms).sum(axis) / (labels + alarms).sum(axis)

    theirs = bootstrap((LABELS, ALARMS), f1, paired=True, method="percentile", random_state=1).confidence_interval
    ours = performance(confusion(LABELS, VERDICT_OF[ALARMS]), seed=1)
    assert ours["f1"].bootstrap == pytest.approx(tuple(theirs), abs=0.01)


def test_one_seed_gives_the_same_intervals():
    table = confusion(LABELS, VERDICT_OF[ALARMS])
    assert performance(table, seed=1) == performance(table, seed=1)


def test_an_alarm_that_never_went_off_has_no_precision():
    precision = performance(counts(fn=3, tn=5), seed=1)["precision"]
    assert (precision.value, precision.note) == (None, "The alarm never went off.")


def test_wilson_does_not_claim_certainty_from_24_of_24():
    recall = performance(counts(tp=24, fp=1, tn=38), seed=1)["recall"]
    assert (recall.bootstrap, recall.wilson) == ((1, 1), pytest.approx((0.862, 1), abs=1e-3))


@given(st.integers(0, 200), st.integers(0, 200))
def test_wilson_agrees_with_scipy(successes, failures):
    theirs = binomtest(successes, successes + failures + 1).proportion_ci(method="wilson")
    assert wilson_interval(successes, successes + failures + 1) == pytest.approx(tuple(theirs), abs=1e-12)


def test_a_paired_difference_cancels_what_two_profiles_share():
    verdicts = VERDICT_OF[ALARMS]
    assert paired_differences(LABELS, verdicts, verdicts, seed=1)["f1"].bootstrap == (0, 0)


def test_a_paired_difference_shows_a_better_profile():
    better = paired_differences(LABELS, VERDICT_OF[ALARMS], VERDICT_OF[LABELS], seed=1)["recall"]
    assert better.value == pytest.approx(7 / 23)
    assert 0 < better.bootstrap[0] < better.value < better.bootstrap[1]


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["alarm", "quiet", "unobservable"])), min_size=1), st.data())
def test_seeing_less_never_raises_recall_specificity_or_accuracy(clips, data):
    labels = np.array([label for label, _ in clips], float)
    verdicts = np.array([each for _, each in clips], "U12")
    before = point_estimates(confusion(labels, verdicts))
    verdicts[data.draw(st.integers(0, len(clips) - 1))] = "unobservable"
    after = point_estimates(confusion(labels, verdicts))
    assert all((after[name] or 0) <= (before[name] or 0) for name in ("recall", "specificity", "accuracy"))
