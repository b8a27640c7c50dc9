"""A rater's link, and the way out of a study."""

import pytest
from django.test import Client

from accounts.models import AuditEvent
from evaluation.models import Answer, AnswerRevision, Participant
from evaluation.raters.invitations import invitation_link, invite_rater
from evaluation.raters.participation import withdraw
from tests import factories
from tests.factories import answer
from tests.forms import Form


def test_following_a_link_does_not_sign_in(client, researcher, study):
    page = client.get(invitation_link(invite_rater(by=researcher, study=study)))
    assert study.name in page.text
    assert "sessionid" not in page.cookies


def test_a_link_to_a_researchers_address_signs_in_only_as_a_rater(client, researcher, study):
    link = invitation_link(invite_rater(by=researcher, study=study, email=researcher.email))
    assert "Before you start" in client.post(link, follow=True).text
    assert client.get("/library/").status_code == 403


def test_a_second_tap_on_start_goes_on_although_its_token_is_void(study):
    nurse, link = Client(enforce_csrf_checks=True), invitation_link(factories.make_rater(study))
    form = Form.at(nurse, link, "csrfmiddlewaretoken")
    assert [form.send().status_code for _ in range(2)] == [200, 200]


def test_another_site_cannot_sign_a_rater_in(study):
    assert Client(enforce_csrf_checks=True).post(invitation_link(factories.make_rater(study))).status_code == 403


def test_a_withdrawn_nurse_is_not_told_to_ask_for_a_new_link(client, study):
    rater = factories.make_rater(study)
    link = invitation_link(rater)
    withdraw(by=rater.user, participant=rater)
    page = client.get(link).text
    assert "You have withdrawn" in page
    assert "new one" not in page


@pytest.mark.parametrize(("policy", "answers_left"), [("erase", 0), ("keep", 1)])
def test_withdrawal_does_what_the_consent_says(client, researcher, policy, answers_left):
    study = factories.make_study(researcher, on_withdrawal=policy)
    rater = factories.make_rater(study)
    Participant.objects.update(name="Night shift", email="night@example.org")
    answer(rater.steps.filter(stage="overlay").first(), visual_tone=4)
    client.force_login(rater.user)
    assert study.instrument.withdrawal[policy] in client.get(f"/rate/{study.pk}/consent.txt").text
    client.post(f"/rate/{study.pk}/withdraw/")
    assert (Answer.objects.count(), AnswerRevision.objects.count()) == (answers_left, answers_left)
    assert "night" not in str([*Participant.objects.values(), *AuditEvent.objects.values()]).lower()
