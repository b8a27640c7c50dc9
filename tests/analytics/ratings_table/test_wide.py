import pytest

from analytics.ratings_table.agreement import agreement_of
from processing.formats.tables import BadTable

from .tables import TEXTBOOK, as_csv, assert_is_the_textbook_table, likert_table, with_columns


def test_a_patient_may_repeat_where_another_column_names_the_clips():
    table = with_columns(TEXTBOOK, {"Datei": TEXTBOOK.index}).set_axis(["P1", "P1", "P2", "P2", "P3", "P3"])
    assert_is_the_textbook_table(agreement_of(as_csv(table, "환자")))


def test_a_rater_who_writes_words_for_gaps_is_not_dropped():
    table = likert_table(1, 30, 9, 3).astype(object)
    table["r4"] = table["r4"].where(table["r4"].notna(), "x")
    with pytest.raises(BadTable, match="“x” is not a number"):
        agreement_of(as_csv(table))


def test_a_table_may_be_sorted_by_its_first_rater():
    assert agreement_of(as_csv(likert_table(1, 20, 4, 4).sort_values("r0")))["raters"] == 4
