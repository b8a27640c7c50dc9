from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.stats.icc import CLASSICAL_FORMS, intraclass_correlations, rater_mismatch

from .published import SHROUT_FLEISS, netflix_ratings


def simulated(chance, targets, raters, spreads=(1, 0.5, 0.8)):
    """A complete table, in which `spreads` are the SDs of the targets, the raters and the error."""
    shapes = [(targets, 1), (1, raters), (targets, raters)]
    return sum(chance.normal(0, spread, shape) for spread, shape in zip(spreads, shapes, strict=True))


def shared_out(chance, table, raters_per_clip):
    """The table with only so many ratings of each clip left, chosen at random."""
    return np.where(chance.random(table.shape).argsort(axis=1) < raters_per_clip, table, np.nan)


def test_the_textbook_table_gives_the_published_iccs():
    found = intraclass_correlations(SHROUT_FLEISS)
    assert [found[form].value for form in CLASSICAL_FORMS] == pytest.approx(
        [0.166, 0.290, 0.715, 0.443, 0.620, 0.909], abs=5e-4
    )


def test_the_textbook_table_gives_the_published_f_and_interval():
    icc = intraclass_correlations(SHROUT_FLEISS)["3,k"]
    assert (icc.df1, icc.df2, round(icc.f, 2), *np.round(icc.ci, 2)) == (5, 15, 11.03, 0.68, 0.99)


@pytest.mark.slow
@settings(max_examples=12)
@given(st.integers(0, 10_000), st.integers(8, 30), st.integers(3, 9))
def test_complete_tables_agree_with_pingouin(seed, targets, raters):
    import pingouin  # It takes seconds, which every collection of the tests would wait for.

    table = simulated(np.random.default_rng(seed), targets, raters)
    long = pd.DataFrame(table).stack().rename_axis(["target", "rater"]).reset_index(name="score")
    theirs = pingouin.intraclass_corr(long, "target", "rater", "score")
    ours = intraclass_correlations(table)
    for form, row in zip(CLASSICAL_FORMS, theirs.itertuples(), strict=True):
        icc = ours[form]
        assert (icc.value, icc.f, icc.df1, icc.df2, icc.p) == pytest.approx(
            (row.ICC, row.F, row.df1, row.df2, row.pval)
        )
        assert icc.ci == pytest.approx(tuple(row.CI95), abs=0.0051)


@pytest.mark.parametrize("table", [np.full((5, 3), 3.3), np.ones((1, 4)), np.ones((4, 1)), np.empty((0, 0))])
def test_what_cannot_be_estimated_says_why(table):
    assert all(icc.value is None and icc.note for icc in intraclass_correlations(table).values())


def test_raters_who_differ_only_in_leniency_give_an_icc_near_zero():
    noisy = intraclass_correlations(simulated(np.random.default_rng(1), 630, 9, spreads=(0, 1, 0.3)))
    assert [noisy[form].value for form in ("2,1", "3,1", "3,k")] == pytest.approx([0, 0, 0], abs=0.1)


def test_with_leniency_and_no_error_the_consistency_icc_says_why_it_is_missing():
    exact = intraclass_correlations(np.tile([2.0, 3, 4, 5], (20, 1)))
    assert (exact["2,1"].value, exact["3,k"].value) == (0, None)
    assert "leniency" in exact["3,k"].note


@pytest.mark.parametrize("seed", range(5))
def test_a_table_with_gaps_uses_every_clip(seed):
    full = netflix_ratings()
    gaps = np.where(np.random.default_rng(seed).random(full.shape) < 0.1, np.nan, full)
    icc = intraclass_correlations(gaps)["2,1"]
    assert (icc.df1, icc.value) == (78, pytest.approx(intraclass_correlations(full)["2,1"].value, abs=0.02))


@pytest.mark.slow
@pytest.mark.parametrize("raters_per_clip", [9, 3])
def test_the_intervals_cover_the_truth_95_times_in_100(raters_per_clip):
    chance = np.random.default_rng(2)
    covered = []
    truths = {"2,1": 1 / 1.89, "3,1": 1 / 1.64, "3,k": 1 / (1 + 0.64 / raters_per_clip)}
    for _ in range(1000):
        table = shared_out(chance, simulated(chance, 63, 9), raters_per_clip)
        found = intraclass_correlations(table)
        covered.append([found[form].ci[0] <= truth <= found[form].ci[1] for form, truth in truths.items()])
    print("coverage", dict(zip(truths, np.mean(covered, axis=0), strict=True)))
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.02)


def test_on_a_complete_table_the_leading_icc_is_3k():
    found = intraclass_correlations(SHROUT_FLEISS)
    assert (next(iter(found)), found["Q,k"]) == ("Q,k", found["3,k"])


def test_where_no_two_clips_share_a_rater_the_leading_icc_is_1k():
    table = np.full((6, 24), np.nan)
    for clip, ratings in enumerate(SHROUT_FLEISS):
        table[clip, 4 * clip : 4 * clip + 4] = ratings
    assert intraclass_correlations(table)["Q,k"].value == pytest.approx(0.443, abs=5e-4)


@given(st.integers(0, 10_000))
def test_q_follows_its_definition(seed):
    rated = np.random.default_rng(seed).random((7, 5)) < 0.6
    rated[:, 0] |= ~rated.any(axis=1)
    overlap = np.mean([(one & other).sum() / (one.sum() * other.sum()) for one, other in combinations(rated, 2)])
    assert rater_mismatch(np.where(rated, 1, np.nan)) == pytest.approx(np.mean(1 / rated.sum(axis=1)) - overlap)


def test_the_leading_icc_is_the_reliability_of_the_clips_means():
    """Against what reliability means: the share of the means' variance that the clips' true scores explain."""
    chance = np.random.default_rng(3)
    truths = chance.normal(0, 0.5, (4000, 1))
    leniency = np.linspace(-1, 1, 9) / np.linspace(-1, 1, 9).std(ddof=1) * 0.6
    table = shared_out(chance, truths + leniency + chance.normal(0, 0.5, (4000, 9)), 3)
    explained = np.corrcoef(truths[:, 0], np.nanmean(table, axis=1))[0, 1] ** 2
    found = intraclass_correlations(table)
    assert (found["Q,k"].value, explained, found["3,k"].value) == pytest.approx((0.605, 0.605, 0.75), abs=0.02)


def leading_coverage(raters_per_clip, leniency, *, studies, seed):
    """How often the interval holds the truth, with 63 clips, 9 raters, and SDs of 0.5 for clips and for error."""
    chance = np.random.default_rng(seed)
    covered = []
    truth = 0.25 / (0.25 + (1 / raters_per_clip - 1 / 9) * leniency**2 + 0.25 / raters_per_clip)
    for _ in range(studies):
        table = shared_out(chance, simulated(chance, 63, 9, spreads=(0.5, leniency, 0.5)), raters_per_clip)
        lower, upper = intraclass_correlations(table)["Q,k"].ci
        covered.append((lower is None or lower <= truth) and truth <= upper)
    return np.mean(covered)


@pytest.mark.slow
@pytest.mark.parametrize(("raters_per_clip", "leniency"), [(9, 0.6), (3, 0.6), (2, 0.6), (3, 1.2)])
def test_the_leading_interval_covers_the_truth_95_times_in_100(raters_per_clip, leniency):
    assert leading_coverage(raters_per_clip, leniency, studies=3000, seed=4) == pytest.approx(0.95, abs=0.02)
