import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, bootstrap
from sklearn import metrics as sklearn

from analytics.stats.consensus import majority, vote_from_alarm_rating
from analytics.stats.delay import alarm_delay
from analytics.stats.folds import three_folds
from analytics.stats.metrics import CELLS, confusion, paired_differences, performance, point_estimates, wilson_interval
from analytics.stats.planner import clips_needed, raters_needed

VERDICT_OF = np.array(["quiet", "alarm"])


def counts(**of_cells):
    return np.array([of_cells.get(cell, 0) for cell in CELLS])


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=40))
def test_point_estimates_agree_with_scikit_learn(pairs):
    labels, alarms = np.array([(True, True), *pairs], int).T
    found = performance(confusion(labels, VERDICT_OF[alarms]), seed=1)
    for name in ("accuracy", "precision", "recall", "f1"):
        assert found[name].value == pytest.approx(getattr(sklearn, f"{name}_score")(labels, alarms))


def test_the_interval_is_that_of_resampling_clips():
    labels, alarms = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [16, 2, 7, 38], axis=1)

    def f1(labels, alarms, axis):
        return 2 * (labels * alarms).sum(axis) / (labels + alarms).sum(axis)

    theirs = bootstrap((labels, alarms), f1, paired=True, method="percentile", random_state=1).confidence_interval
    ours = performance(confusion(labels, VERDICT_OF[alarms]), seed=1)
    assert ours["f1"].bootstrap == pytest.approx(tuple(theirs), abs=0.01)
    assert ours == performance(confusion(labels, VERDICT_OF[alarms]), seed=1)


def test_an_alarm_that_never_went_off_has_no_precision():
    precision = performance(counts(fn=3, tn=5), seed=1)["precision"]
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
    recall = performance(counts(tp=24, fp=1, tn=38), seed=1)["recall"]
    assert (recall.bootstrap, recall.wilson) == ((1, 1), pytest.approx((0.862, 1), abs=1e-3))


def test_a_paired_difference_cancels_what_two_profiles_share():
    labels, first = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [16, 2, 7, 38], axis=1)
    first = VERDICT_OF[first]
    assert paired_differences(labels, first, first, seed=1)["f1"].bootstrap == (0, 0)
    better = paired_differences(labels, first, VERDICT_OF[labels], seed=1)["recall"]
    assert better.value == pytest.approx(7 / 23)
    assert 0 < better.bootstrap[0] < better.value < better.bootstrap[1]


def test_each_fold_tunes_on_a_third_and_tests_on_the_rest():
    labels = np.tile([1.0, 0], (2, 32))
    labels[:, 63] = np.nan
    right = labels == 1
    folds = list(three_folds(labels, VERDICT_OF[np.array([~right, right, right], int)], seed=1))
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


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["alarm", "quiet", "unobservable"])), min_size=1), st.data())
def test_seeing_less_never_raises_recall_specificity_or_accuracy(clips, data):
    labels, verdicts = np.array([label for label, _ in clips], float), np.array([each for _, each in clips], "U12")
    before = point_estimates(confusion(labels, verdicts))
    verdicts[data.draw(st.integers(0, len(clips) - 1))] = "unobservable"
    after = point_estimates(confusion(labels, verdicts))
    assert all((after[name] or 0) <= (before[name] or 0) for name in ("recall", "specificity", "accuracy"))


def test_sharing_clips_among_raters_lowers_the_planned_icc_by_their_leniency():
    # Variances of .25, .36 and .25, with 3 of 9 raters a clip, give .605 (ten Hove, Jorgensen and van der Ark's form).
    guesses = {"clips": 63, "single_icc": 0.25 / 0.5, "agreement_icc": 0.25 / 0.86}
    assert raters_needed(width=0.4, pool=9, **guesses) == (3, pytest.approx(0.605, abs=1e-3))
    assert raters_needed(width=0.25, **guesses) == (3, pytest.approx(0.75))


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
