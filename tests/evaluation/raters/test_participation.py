"""Nothing undoes a withdrawal, and no report or download gives a rater away."""

import io
import json
import subprocess
import zipfile
from contextlib import suppress
from functools import partial

import pytest
from django.core.exceptions import ValidationError

from analytics.results.study import save_report
from evaluation.models import Participant
from evaluation.raters import invitations
from evaluation.raters.assignment import give_consent
from evaluation.raters.participation import withdraw
from tests import factories, needs
from tests.evaluation.races import all_at_once
from tests.factories import answer

ACTIONS = {
    "revoke": invitations.revoke_link,
    "renew": invitations.renew_link,
    "consent": lambda by, participant: give_consent(participant),
}


def invited(owner, study):
    return invitations.invite_rater(by=owner, study=study, name="Night shift")


def assert_is_gone(rater):
    rater = Participant.objects.get(pk=rater.pk)
    assert rater.withdrawn_at
    assert (rater.name, rater.link_expires_at, rater.steps.count()) == ("", None, 0)


@pytest.mark.parametrize("action", ACTIONS)
def test_a_request_that_began_before_a_withdrawal_does_not_undo_it(researcher, action):
    rater = invited(researcher, factories.make_study(researcher))
    withdraw(by=researcher, participant=Participant.objects.get())
    with suppress(ValidationError):
        ACTIONS[action](by=researcher, participant=rater)
    assert_is_gone(rater)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", ACTIONS)
def test_a_request_at_the_same_moment_does_not_undo_a_withdrawal(researcher, action):
    study = factories.make_study(researcher)
    for _ in range(10):
        rater = invited(researcher, study)
        calls = ACTIONS[action], withdraw
        all_at_once([partial(call, by=researcher, participant=Participant.objects.get(pk=rater.pk)) for call in calls])
        assert_is_gone(rater)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_answer_at_the_same_moment_does_not_undo_a_withdrawal(researcher):
    study = factories.make_study(researcher)
    for _ in range(10):
        rater = factories.make_rater(study)
        step = rater.steps.select_related("participant__user").get(stage="about")
        all_at_once([partial(answer, step, age="option_1"), partial(withdraw, by=researcher, participant=rater)])
        assert_is_gone(rater)


@pytest.mark.parametrize(("policy", "rows"), [("erase", ["R02"]), ("keep", ["R01", "R02"])])
def test_a_raters_row_leaves_saved_reports_with_the_answers(researcher, policy, rows):
    study = factories.make_study(researcher, on_withdrawal=policy)
    raters = [factories.make_rater(study) for _ in range(2)]
    for rater in raters:
        answer(rater.steps.filter(stage="overlay").first(), visual_tone=4)
    saved = save_report(by=researcher, study=study)
    withdraw(by=researcher, participant=raters[0])
    saved.refresh_from_db()
    assert [row["rater"] for row in json.loads(saved.figures)["raters"]] == rows


@pytest.mark.slow
@pytest.mark.parametrize(("raters", "query", "is_shown"), [(1, "", False), (1, "&identifying=1", True), (5, "", True)])
def test_a_download_has_demographics_only_of_a_group_or_on_request(signed_in, study, raters, query, is_shown):
    def download(kind):
        return signed_in.get(f"/api/v1/reports/{study.pk}/download/?kind={kind}{query}").content

    for _ in range(raters):
        answer(factories.make_rater(study).steps.get(stage="about"), age="option_4")
    pdf = subprocess.check_output([needs.program("pdftotext"), "-", "-"], input=download("pdf"))
    figures = json.loads(zipfile.ZipFile(io.BytesIO(download("zip"))).read("report.json"))
    assert (b"50 or over" in pdf, bool(figures["choices"])) == (is_shown, is_shown)
