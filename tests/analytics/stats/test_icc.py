import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.stats.icc import FORMS, intraclass_correlations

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
