"""Inviting raters from a pasted list."""

import re

import pytest
from django.test import Client

from evaluation.design.studies import close_study
from evaluation.raters.invitations import invite_rater
from tests import forms
from tests.forms import Form

KIM, LEE = ("Kim", "a@h.org"), ("Lee", "b@h.org")


def invited(study):
    return list(study.participants.values_list("name", "email"))


def test_a_pasted_list_invites_no_one_until_its_preview_is_sent(signed_in, study):
    preview = signed_in.post(f"/studies/{study.pk}/invite/", {"people": "Name, Email\nKim, a@h.org\nLee, b@h.org"})
    assert invited(study) == []
    Form(signed_in, preview, "rows").send()
    assert invited(study) == [KIM, LEE]


def test_an_empty_list_makes_one_link_without_a_name(signed_in, study):
    signed_in.post(f"/studies/{study.pk}/invite/", {"people": " "})
    assert invited(study) == [("", "")]


def test_a_refused_list_keeps_its_entries_for_correcting_and_removing(signed_in, researcher, study):
    invite_rater(by=researcher, study=study, email="old@h.org")
    refused = forms.invite(signed_in, study, "Kim a@h\nOLD@h.org\nLee b@h.org\nb@h.org")
    assert all(words in refused.text for words in ("valid email", "already invited", "in the list twice"))
    assert len(invited(study)) == 1
    Form(signed_in, refused, "rows").send({"0-email": "a@h.org", "1-is_wanted": None, "3-is_wanted": None})
    assert invited(study)[1:] == [KIM, LEE]


def test_the_corrected_list_stays_on_show_if_the_study_has_closed(signed_in, researcher, study):
    form = Form(signed_in, signed_in.post(f"/studies/{study.pk}/invite/", {"people": "a@h.org"}), "rows")
    close_study(by=researcher, study=study)
    page = form.send({"0-name": "Kim"}).text
    assert all(words in page for words in ("this one is closed", 'value="Kim"'))


@pytest.mark.parametrize("pasted", ["x\n" * 501, "x" * 100_001], ids=["people", "characters"])
def test_too_long_a_list_is_refused(signed_in, study, pasted):
    page = signed_in.post(f"/studies/{study.pk}/invite/", {"people": pasted}, follow=True)
    assert "at most 500" in page.text


def test_the_mailed_link_opens_the_study(signed_in, study, settings, mailoutbox):
    settings.SMTP_HOST = "127.0.0.1"
    forms.invite(signed_in, study, "Night shift <night@example.org>\n\nDay shift")
    (message,) = mailoutbox
    link = re.search(r"http\S+", message.body)[0]
    assert "Before you start" in Client().post(link, follow=True).text


def test_the_second_message_is_a_reminder(signed_in, study, settings, mailoutbox):
    settings.SMTP_HOST = "127.0.0.1"
    forms.invite(signed_in, study, "Night shift <night@example.org>\n\nDay shift")
    signed_in.post(f"/studies/{study.pk}/remind/")
    assert [message.subject for message in mailoutbox] == ["Invitation: A study", "Reminder: A study"]
