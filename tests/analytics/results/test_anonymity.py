"""A saved report is frozen, but keeps nothing of a rater who is erased."""

import pytest

from analytics.results.study import current_report
from evaluation.raters.participation import withdraw
from tests import factories
from tests.factories import answer


@pytest.fixture
def study(researcher):
    """R01 rates a clip 2 and R02 rates one 5, and each leaves a suggestion."""
    study = factories.make_study(researcher)
    raters = [factories.make_rater(study) for _ in range(2)]
    for rater, rating in zip(raters, (2, 5), strict=True):
        answer(rater.steps.filter(stage="overlay").first(), visual_tone=rating, suggestion=f"Words of {rater}")
    return study


@pytest.fixture
def saved(study, signed_in):
    return signed_in.post(f"/api/v1/reports/{study.pk}/saved/").json()["id"]


def erase_first_rater(study):
    withdraw(by=study.researchers.get(), participant=study.participants.get(number=1))


def test_an_erasure_takes_only_the_raters_own_row_from_a_saved_report(study, saved, signed_in):
    address = f"/api/v1/reports/{study.pk}/?saved={saved}"
    before = signed_in.get(address).json()
    erase_first_rater(study)
    assert [row["rater"] for row in before["raters"]] == ["R01", "R02"]
    assert before["likert"][0]["mean"] == 3.5
    assert signed_in.get(address).json() == before | {"raters": before["raters"][1:]}


def test_an_erasure_changes_the_current_figures(study):
    erase_first_rater(study)
    assert current_report(study).results.likert[0].mean == 5


def test_an_erased_raters_words_leave_a_saved_report(study, saved, signed_in):
    erase_first_rater(study)
    page = signed_in.get(f"/studies/{study.pk}/report/?saved={saved}").text
    assert "Words of R01" not in page
    assert "Words of R02" in page
