import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.ratings_table.agreement import agreement_of

from .tables import MEAN, TEXTBOOK, TOTAL, as_csv, assert_is_the_textbook_table, likert_table, with_columns, with_rows


@pytest.mark.parametrize(
    ("table", "left_out"),
    [
        (with_columns(TEXTBOOK, 평균=MEAN), {"평균": "the raters' mean"}),
        (with_columns(TEXTBOOK, Mittel=MEAN.round(1)), {"Mittel": "the raters' mean"}),
        (with_columns(TEXTBOOK, Mean=MEAN.round().astype(int)), {"Mean": "the raters' mean"}),
        (with_columns(TEXTBOOK, Summe=TOTAL), {"Summe": "the raters' total"}),
        (with_columns(TEXTBOOK, {"합계": TOTAL}, 평균=MEAN), {"합계": "the raters' total", "평균": "the raters' mean"}),
        (
            with_columns(TEXTBOOK, a=TEXTBOOK.median(axis=1), b=MEAN, c=TEXTBOOK.std(axis=1).round(2), d=4),
            {"a": "the raters' median", "b": "the raters' mean", "c": "the raters' SD", "d": "the raters' count"},
        ),
        (with_columns(TEXTBOOK, {"번호": range(1, 7)}), {"번호": "ids"}),
        (
            with_columns(TEXTBOOK, {"환자": [101, 101, 207, 207, 150, 150]}, 평균=MEAN),
            {"환자": "ids", "평균": "the raters' mean"},
        ),
        (with_columns(TEXTBOOK, {"Patient": [1, 1, 2, 2, 3, 3]}), {"Patient": "ids"}),
        (
            with_columns(TEXTBOOK, {"Bett": list("AABBCC")}, Notiz=["dark", *[""] * 5]),
            {"Bett": "words", "Notiz": "words"},
        ),
        (with_rows(TEXTBOOK, 평균=TEXTBOOK.mean().round(2)), {"row 8 (평균)": "the targets' mean"}),
        (with_rows(TEXTBOOK, **{"": TEXTBOOK.sum()}), {"row 8": "the targets' total"}),
        (
            with_rows(
                with_columns(TEXTBOOK, {"Nr": range(1, 7)}, M=MEAN),
                a=with_columns(TEXTBOOK, M=MEAN).mean(),
                b=with_columns(TEXTBOOK, M=MEAN).std(),
            ),
            {"Nr": "ids", "M": "the raters' mean", "row 8 (a)": "the targets' mean", "row 9 (b)": "the targets' SD"},
        ),
    ],
)
@pytest.mark.parametrize("scale", [None, (1, 10)])
def test_summaries_and_ids_are_recognised_by_their_values_and_listed(table, left_out, scale):
    found = agreement_of(as_csv(table), scale=scale)
    assert (found["rater_names"], found["left_out"]) == (list(TEXTBOOK), left_out)
    assert (found["targets"], round(found["icc"]["Q,k"]["value"], 3)) == (6, 0.909)


def test_a_melted_mean_is_no_rater():
    melted = with_columns(TEXTBOOK, 평균=MEAN).stack().rename_axis(["clip", "rater"]).rename("score")
    assert_is_the_textbook_table(agreement_of(melted.to_csv().encode()))


@pytest.mark.slow
@settings(max_examples=20)
@given(
    st.integers(0, 10_000), st.integers(20, 70), st.integers(3, 9), st.sampled_from([0, 0.3]), st.sampled_from([5, 10])
)
def test_no_real_rater_or_target_is_left_out_and_every_mean_is(seed, targets, raters, gaps, points):
    chance = np.random.default_rng(seed)
    scores = chance.uniform(1, points, (targets, 1)) + chance.normal(0, 0.5, (targets, raters))
    table = pd.DataFrame(scores.round().clip(1, points)).add_prefix("r").add_prefix("t", axis=0)
    table = table.mask(chance.random(table.shape) < gaps)
    plain = agreement_of(as_csv(table))
    assert plain["left_out"] == {}
    summarised = with_columns(table, x=table.mean(axis=1).round(2))
    found = agreement_of(as_csv(with_rows(summarised, y=summarised.mean().round(2))))
    assert found["icc"] == plain["icc"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("design", [(63, 9, 3), (18, 9, 2), (10, 2, 2)], ids=str)
def test_a_summary_takes_no_real_neighbour_with_it(design, seed):
    table = likert_table(seed, *design)
    with_mean = agreement_of(as_csv(with_columns(table, x=table.mean(axis=1).round(1))))
    with_average = agreement_of(as_csv(with_rows(table, Average=table.mean().round(1))))
    assert with_mean["ratings"] == with_average["ratings"] == table.count().sum()
