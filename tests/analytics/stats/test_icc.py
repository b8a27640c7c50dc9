import json

import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from analytics.stats.agreement import reliability
from analytics.stats.icc import FORMS, intraclass_correlations
from tests import needs

# Shrout and Fleiss (1979), Table 2.
SHROUT_FLEISS = np.array([[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]], float)


def simulated(chance, targets, raters, spreads=(1, 0.5, 0.8)):
    shapes = [(targets, 1), (1, raters), (targets, raters)]
    return sum(chance.normal(0, spread, shape) for spread, shape in zip(spreads, shapes, strict=True))


def test_the_textbook_table():
    found = intraclass_correlations(SHROUT_FLEISS)
    assert [found[form].value for form in FORMS] == pytest.approx([0.166, 0.290, 0.715, 0.443, 0.620, 0.909], abs=5e-4)
    lead = found["3,k"]
    assert (lead.df1, lead.df2, round(lead.f, 2), *np.round(lead.ci, 2)) == (5, 15, 11.03, 0.68, 0.99)


@settings(max_examples=12)
@given(st.integers(0, 10_000), st.integers(8, 30), st.integers(3, 9))
def test_complete_tables_agree_with_pingouin(seed, targets, raters):
    table = simulated(np.random.default_rng(seed), targets, raters)
    long = pd.DataFrame(table).stack().rename_axis(["target", "rater"]).reset_index(name="score")
    theirs = pingouin.intraclass_corr(long, "target", "rater", "score")
    ours = intraclass_correlations(table)
    for form, row in zip(FORMS, theirs.itertuples(), strict=True):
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
    exact = intraclass_correlations(np.tile([2.0, 3, 4, 5], (20, 1)))
    assert (exact["2,1"].value, exact["3,k"].value) == (0, None)
    assert "leniency" in exact["3,k"].note


@pytest.mark.parametrize("seed", range(5))
def test_a_table_with_gaps_uses_every_clip(seed):
    full = (
        pd.read_csv(needs.shared("ratings/nflx_public.csv"))
        .pivot(index="target", columns="rater", values="score")
        .to_numpy(float)
    )
    gaps = np.where(np.random.default_rng(seed).random(full.shape) < 0.1, np.nan, full)
    icc = intraclass_correlations(gaps)["2,1"]
    assert (icc.df1, icc.value) == (78, pytest.approx(intraclass_correlations(full)["2,1"].value, abs=0.02))


@pytest.mark.parametrize("raters_per_clip", [9, 3])
def test_the_intervals_cover_the_truth_95_times_in_100(raters_per_clip):
    chance, covered = np.random.default_rng(2), []
    truths = {"2,1": 1 / 1.89, "3,1": 1 / 1.64, "3,k": 1 / (1 + 0.64 / raters_per_clip)}
    for _ in range(1000):
        table = simulated(chance, 63, 9)
        table[chance.random(table.shape).argsort(axis=1) >= raters_per_clip] = np.nan
        found = intraclass_correlations(table)
        covered.append([found[form].ci[0] <= truth <= found[form].ci[1] for form, truth in truths.items()])
    print("coverage", dict(zip(truths, np.mean(covered, axis=0), strict=True)))
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.02)


@settings(max_examples=400)
@given(
    arrays(
        float,
        st.tuples(st.integers(0, 6), st.integers(0, 5)),
        elements=st.sampled_from([1, 4, 5, np.nan]),
        fill=st.nothing(),
    )
)
def test_no_table_gives_nan_or_a_missing_figure_without_a_reason(table):
    found = reliability(table, range(1, 6))
    json.dumps(found, allow_nan=False)
    assert all(icc["value"] <= 1 if icc["value"] is not None else icc["note"] for icc in found["icc"].values())
    assert found["alpha"]["ordinal"] is not None or found["note"]
