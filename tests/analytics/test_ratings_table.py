import json
import subprocess

import numpy as np
import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.ratings_table.agreement import agreement_of
from analytics.stats.likert import mean_spread_within_clips, spread_of_clip_means
from processing.formats.tables import BadTable
from tests import needs
from tests.analytics.stats.test_icc import SHROUT_FLEISS
from tests.live_site import AURA

LONG = "target,rater,score\n" + "".join(
    f"t{t},r{r},{score:g}\n" for t, row in enumerate(SHROUT_FLEISS) for r, score in enumerate(row)
)
WIDE = "Clip,r0,r1,r2,r3\n" + "".join(
    f"t{t}," + ",".join(f"{score:g}" for score in row) + "\n" for t, row in enumerate(SHROUT_FLEISS)
)
TEXTBOOK = pd.DataFrame(SHROUT_FLEISS.astype(int), [f"t{t}" for t in range(6)], [f"r{r}" for r in range(4)])


def assert_is_the_textbook_table(found):
    plain = agreement_of(LONG.encode())
    for key in ("targets", "raters", "ratings", "alpha", "ac2"):
        assert found[key] == pytest.approx(plain[key])
    assert [icc["value"] for icc in found["icc"].values()] == pytest.approx(
        [icc["value"] for icc in plain["icc"].values()]
    )
    assert round(found["icc"]["Q,k"]["value"], 3) == 0.909


def as_csv(table, heading="Clip", **options):
    return table.to_csv(index_label=heading, **options).encode()


def with_columns(table, before=None, **after):
    return pd.concat([pd.DataFrame(before or {}, table.index), table.assign(**after)], axis=1)


def with_rows(table, **rows):
    return pd.concat([table.astype(object), pd.DataFrame(rows).T])


def test_the_published_alphas_and_gwets_coefficients():
    command = [*AURA, "agreement", needs.shared("ratings/krippendorff_gwet_4raters_missing.csv"), "--json"]
    found = json.loads(subprocess.check_output(command))
    assert found["alpha"] == pytest.approx({"nominal": 0.743, "ordinal": 0.815, "interval": 0.849}, abs=5e-4)
    assert (found["targets"], found["raters"], found["ac1"], found["ac2"]) == pytest.approx(
        (12, 4, 0.775, 0.914), abs=5e-4
    )


def test_the_netflix_means():
    table = (
        pd.read_csv(needs.shared("ratings/nflx_public.csv"))
        .pivot(index="target", columns="rater", values="score")
        .to_numpy(float)
    )
    assert spread_of_clip_means(table).mean == pytest.approx(3.544791, abs=1e-6)
    assert mean_spread_within_clips(table) == pytest.approx(0.662191, abs=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        LONG.replace(",", ";").replace("\n", ",0\n").replace("score,0", "score"),
        "Ratings, ward 4, January\n\n" + LONG,
        LONG.upper().replace("T3,R1", "t3,r1"),
        LONG.replace("\n", "\n,,\n\n"),
        WIDE,
        WIDE.replace("Clip", ""),
        WIDE.replace(",9,", ",9.00E+00,"),
        "".join(",".join(reversed(line.split(","))) + "\n" for line in WIDE.replace("Clip", "영상").splitlines()),
        "Export\n" + WIDE.replace(",", ";"),
    ],
)
def test_a_table_gives_the_same_figures_however_it_was_saved(text):
    assert_is_the_textbook_table(agreement_of(text.encode()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LONG + "t0,r0,3\n", "Row 26 is a duplicate: row 2"),
        (WIDE + "t0,1,1,1,1\n", "Row 8 is a duplicate"),
        (LONG + "t9,r0,11\n", "Row 26: 11 is outside"),
        (LONG + "t9,r0,good\n", "Row 26: “good”"),
        (LONG + "t9,r0,3,5\n", "Row 26 has more cells"),
        ("r1,r2,r3\n1,2,3\n", "“r1”, holds numbers that may be ratings"),
        (WIDE.partition("\n")[2], "No header row"),
        (LONG.replace("target,rater,score", "영상,평가자,점수"), "Fewer than two columns hold ratings"),
        (LONG.replace("score", "Punkte"), "No header row"),
        (WIDE.replace("t3,7", "t3,good"), "Row 5: “good”"),
    ],
)
def test_a_bad_rating_is_named_by_its_row(text, cause, signed_in):
    with pytest.raises(BadTable, match=cause):
        agreement_of(text.encode(), scale=(1, 10))
    assert (
        cause
        in signed_in.post(
            "/tools/agreement/", {"file": SimpleUploadedFile("a.csv", text.encode()), "scale": "1-10"}
        ).text
    )


@pytest.mark.parametrize("heading", ["Clip name", "Patient", "영상", "Aufnahme Nr.", ""])
@pytest.mark.parametrize("targets", [TEXTBOOK.index, range(1, 7), [907, 311, 452, 118, 640, 203]])
def test_the_first_column_may_have_any_heading(heading, targets):
    assert_is_the_textbook_table(agreement_of(as_csv(TEXTBOOK.set_axis(targets), heading)))


@pytest.mark.parametrize("title", ["", "Ratings, ward 4, January\n", "Ward 4,,,,\n\n"])
@pytest.mark.parametrize("raters", [range(1, 5), ["간호사 1", "간호사 2", "간호사 3", "간호사 4"]])
def test_a_header_is_found_under_a_title_in_any_language(title, raters):
    assert_is_the_textbook_table(agreement_of(title.encode() + as_csv(TEXTBOOK.set_axis(raters, axis=1), "영상")))


MEAN, TOTAL = TEXTBOOK.mean(axis=1), TEXTBOOK.sum(axis=1)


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


def test_a_patient_may_repeat_where_another_column_names_the_clips():
    table = with_columns(TEXTBOOK, {"Datei": TEXTBOOK.index}).set_axis(["P1", "P1", "P2", "P2", "P3", "P3"])
    assert_is_the_textbook_table(agreement_of(as_csv(table, "환자")))


def test_a_melted_mean_is_no_rater():
    melted = with_columns(TEXTBOOK, 평균=MEAN).stack().rename_axis(["clip", "rater"]).rename("score")
    assert_is_the_textbook_table(agreement_of(melted.to_csv().encode()))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (with_columns(TEXTBOOK, Gewichtet=(MEAN * 0.9 + 0.01).round(2)), "“Gewichtet” holds fractions"),
        (with_columns(TEXTBOOK, Alter=[71, 64, 80, 55, 64, 90]), "“Alter” is mostly off the raters' scale"),
        (with_columns(TEXTBOOK, Mean=[6, 3, 6, 4, 9, 1]), "“Mean” is headed like a summary"),
        (with_columns(TEXTBOOK, x=MEAN, y=TEXTBOOK.r0 - TEXTBOOK.r1), "“y” stands beyond a summary"),
    ],
)
def test_a_doubtful_column_is_refused_until_the_raters_are_named(table, cause):
    with pytest.raises(BadTable, match=cause):
        agreement_of(as_csv(table))
    assert_is_the_textbook_table(agreement_of(as_csv(table), raters="r0, R1,r2,r3"))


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


def test_the_page_and_the_command_list_the_raters(signed_in, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(as_csv(with_columns(TEXTBOOK, 평균=MEAN)))
    page = signed_in.post("/tools/agreement/", {"file": SimpleUploadedFile("a.csv", path.read_bytes())}).text
    for shown in (page, subprocess.check_output([*AURA, "agreement", path], text=True)):
        assert "r0, r1, r2, r3" in shown
        assert "평균: the raters" in shown
        assert shown.index("ICC(Q,k)") < shown.index("ICC(1,1)")


def likert_table(seed, targets, raters, per_target):
    chance = np.random.default_rng(seed)
    scores = (chance.uniform(1, 5, (targets, 1)) + chance.normal(0, 0.7, (targets, raters))).round().clip(1, 5)
    scores[chance.random(scores.shape).argsort(axis=1) >= per_target] = np.nan
    return pd.DataFrame(scores).add_prefix("r").add_prefix("t", axis=0)


@pytest.mark.parametrize("design", [(63, 9, 3), (18, 9, 2), (10, 2, 2)], ids=str)
def test_a_summary_takes_no_real_neighbour_with_it(design):
    for seed in range(12):
        table = likert_table(seed, *design)
        with_mean = agreement_of(as_csv(with_columns(table, x=table.mean(axis=1).round(1))))
        with_average = agreement_of(as_csv(with_rows(table, Average=table.mean().round(1))))
        assert with_mean["ratings"] == with_average["ratings"] == table.count().sum()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"Total A": [9, 8, 9, 7]}, "Row 22 \\(Total A\\) is named like a summary"),
        ({"합": [61, 58, 66, 57]}, "Row 22 \\(합\\) is far above"),
    ],
)
def test_a_doubtful_row_is_refused(row, cause):
    table = likert_table(1, 20, 4, 4)
    with pytest.raises(BadTable, match=cause):
        agreement_of(as_csv(with_rows(table, **{name: pd.Series(cells, table.columns) for name, cells in row.items()})))


def test_a_long_table_with_numbered_rows_and_raters_is_not_taken_for_a_wide_one():
    long = likert_table(1, 20, 4, 4).set_axis(range(1, 5), axis=1).stack().rename_axis(["Aufnahme", "Bewerter"])
    with pytest.raises(BadTable, match="one rating, by “Bewerter” of “Aufnahme”"):
        agreement_of(as_csv(long.reset_index(name="Wert"), "Nr"))


def test_a_rater_who_writes_words_for_her_gaps_is_not_dropped():
    table = likert_table(1, 30, 9, 3).astype(object)
    table["r4"] = table["r4"].where(table["r4"].notna(), "x")
    with pytest.raises(BadTable, match="“x” is not a number"):
        agreement_of(as_csv(table))


def test_a_table_may_be_sorted_by_its_first_rater():
    assert agreement_of(as_csv(likert_table(1, 20, 4, 4).sort_values("r0")))["raters"] == 4
