"""From a table's bytes to its figures, or to a refusal."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from analytics.ratings_table.agreement import agreement_of
from processing.formats.tables import BadTable

from .tables import LONG, MEAN, TEXTBOOK, WIDE, as_csv, assert_is_the_textbook_table, with_columns

BAD_TABLES = [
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
]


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


@pytest.mark.parametrize(("text", "cause"), BAD_TABLES, ids=[cause for _, cause in BAD_TABLES])
def test_a_bad_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadTable, match=cause):
        agreement_of(text.encode(), scale=(1, 10))


@pytest.mark.parametrize(("text", "cause"), BAD_TABLES, ids=[cause for _, cause in BAD_TABLES])
def test_the_page_shows_why_a_table_was_refused(text, cause, signed_in):
    fields = {"file": SimpleUploadedFile("a.csv", text.encode()), "scale": "1-10"}
    assert cause in signed_in.post("/tools/agreement/", fields).text


def test_the_page_lists_the_raters_and_what_was_left_out(signed_in):
    file = SimpleUploadedFile("a.csv", as_csv(with_columns(TEXTBOOK, 평균=MEAN)))
    page = signed_in.post("/tools/agreement/", {"file": file}).text
    assert "r0, r1, r2, r3" in page
    assert "평균: the raters" in page
    assert page.index("ICC(Q,k)") < page.index("ICC(1,1)")
