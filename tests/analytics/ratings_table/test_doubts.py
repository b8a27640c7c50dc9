import pandas as pd
import pytest

from analytics.ratings_table.agreement import agreement_of
from processing.formats.tables import BadTable

from .tables import MEAN, TEXTBOOK, as_csv, assert_is_the_textbook_table, likert_table, with_columns, with_rows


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


@pytest.mark.slow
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
