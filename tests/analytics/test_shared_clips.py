"""A study in which each clip goes to only some of the raters."""

import io
import random
import zipfile

import pytest

from analytics.ratings_table.agreement import agreement_of
from analytics.results.study import current_report
from tests import factories
from tests.factories import answer
from tests.markup import tight

from .test_report import assert_r_agrees, download


@pytest.fixture
def study(researcher):
    videos = [
        factories.make_video(
            researcher, collision=verdict, agitation=verdict, labels={"collision": label, "agitation": label}
        )
        for verdict, label in [("alarm", True), ("quiet", False)] * 15
    ]
    study, chance = factories.make_study(researcher, videos, raters_per_clip=3, repeats=2), random.Random(1)
    for number in range(9):
        for step in factories.make_rater(study).steps.filter(stage="overlay"):
            rating = 1 + step.clip.number % 3 + number % 3 + chance.choice([-1, 0, 0, 1])
            answer(step, visual_tone=min(5, max(1, rating)))
    return study


def test_the_report_leads_with_the_icc_that_counts_leniency(study, signed_in):
    iccs = current_report(study).results.as_json()["likert"][0]["reliability"]["icc"]
    assert iccs["Q,k"]["value"] < iccs["3,k"]["value"] - 0.05
    table = (
        tight(signed_in.get(f"/studies/{study.pk}/report/")).partition("<h3>ICC(Q,k), the")[2].partition("</table>")[0]
    )
    assert f"<td>Visual tone</td><td>{iccs['Q,k']['value']:.2f}</td>" in table


def test_r_agrees_on_that_icc(study, signed_in, tmp_path):
    zipfile.ZipFile(io.BytesIO(download(signed_in, study, "kind=zip"))).extractall(tmp_path)
    assert_r_agrees(tmp_path)


def test_the_bundles_own_table_gives_the_reports_icc_despite_its_repeats(study, signed_in):
    table = zipfile.ZipFile(io.BytesIO(download(signed_in, study, "kind=zip"))).read("ratings_long.csv")
    ours = current_report(study).results.as_json()["likert"][0]["reliability"]["icc"]["Q,k"]
    theirs = agreement_of(table, question="visual_tone")["icc"]["Q,k"]
    assert (theirs["value"], *theirs["ci"]) == pytest.approx((ours["value"], *ours["ci"]))


def test_the_planner_takes_a_pool_of_raters(signed_in):
    guesses = {"width": 0.3, "recall": 0.9, "specificity": 0.9, "prevalence": 0.4, "single_icc": 0.5}
    everyone, some = (
        signed_in.get("/tools/planner/", guesses | more).context["raters"]
        for more in ({}, {"pool": 9, "agreement_icc": 0.3})
    )
    assert some[0] > everyone[0]
    assert (
        "at most the expected ICC" in signed_in.get("/tools/planner/", guesses | {"pool": 9, "agreement_icc": 0.6}).text
    )
