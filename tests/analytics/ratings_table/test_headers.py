import pytest

from analytics.ratings_table.agreement import agreement_of

from .tables import TEXTBOOK, as_csv, assert_is_the_textbook_table


@pytest.mark.parametrize("heading", ["Clip name", "Patient", "영상", "Aufnahme Nr.", ""])
@pytest.mark.parametrize("targets", [TEXTBOOK.index, range(1, 7), [907, 311, 452, 118, 640, 203]])
def test_the_first_column_may_have_any_heading(heading, targets):
    assert_is_the_textbook_table(agreement_of(as_csv(TEXTBOOK.set_axis(targets), heading)))


@pytest.mark.parametrize("title", ["", "Ratings, ward 4, January\n", "Ward 4,,,,\n\n"])
@pytest.mark.parametrize("raters", [range(1, 5), ["간호사 1", "간호사 2", "간호사 3", "간호사 4"]])
def test_a_header_is_found_under_a_title_in_any_language(title, raters):
    assert_is_the_textbook_table(agreement_of(title.encode() + as_csv(TEXTBOOK.set_axis(raters, axis=1), "영상")))
