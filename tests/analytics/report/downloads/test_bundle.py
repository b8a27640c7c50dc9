"""The bundle lets others recompute the report, and identifies no one unless asked to."""

import csv

import pytest

from analytics.ratings_table.agreement import agreement_of
from analytics.results.study import current_report
from tests.analytics.downloading import assert_r_agrees, open_bundle
from tests.analytics.studies import AWKWARD_SUGGESTION

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


@pytest.fixture(scope="module")
def paper_bundle(owner, paper_study):
    return open_bundle(owner.client, paper_study)


@pytest.fixture(scope="module")
def shared_clips_bundle(owner, shared_clips):
    return open_bundle(owner.client, shared_clips)


def test_r_agrees_on_the_papers_study(paper_bundle, tmp_path):
    assert_r_agrees(paper_bundle, tmp_path)


def test_r_agrees_on_each_profile_and_on_unobservable_clips(two_profiles, signed_in, tmp_path):
    assert_r_agrees(open_bundle(signed_in, two_profiles), tmp_path)


def test_r_agrees_where_each_clip_goes_to_only_some_raters(shared_clips_bundle, tmp_path):
    assert_r_agrees(shared_clips_bundle, tmp_path)


def test_its_own_table_gives_the_reports_icc_despite_its_repeats(shared_clips, shared_clips_bundle):
    ours = current_report(shared_clips).results.likert[0].reliability.icc["Q,k"]
    theirs = agreement_of(shared_clips_bundle.read("ratings_long.csv"), question="visual_tone")["icc"]["Q,k"]
    assert (theirs["value"], *theirs["ci"]) == pytest.approx((ours.value, *ours.ci))


def test_its_ratings_leave_out_demographics_and_free_text(paper_bundle):
    rows = csv.DictReader(paper_bundle.read("ratings_long.csv").decode("utf-8-sig").splitlines())
    questions = {row["question"] for row in rows}
    assert "visual_tone" in questions
    assert not {"gender", "system_suggestion"} & questions


def test_none_of_its_files_has_a_raters_words(paper_bundle):
    assert [name for name in paper_bundle.namelist() if "늦어요" in paper_bundle.read(name).decode()] == []


def test_on_request_it_has_a_raters_words_as_text_and_never_as_a_formula(owner, paper_study):
    bundle = open_bundle(owner.client, paper_study, identifying=True)
    assert f"'{AWKWARD_SUGGESTION}" in bundle.read("ratings_wide.csv").decode()
