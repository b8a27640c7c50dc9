import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from evaluation.design.studies import close_study
from evaluation.raters.invitations import invitation_link, invite_rater
from evaluation.raters.participation import withdraw
from evaluation.raters.pasted_people import people_in
from tests import factories, forms
from tests.forms import Form

KIM, LEE = ("Kim", "a@h.org"), ("Lee", "b@h.org")


@pytest.fixture
def study(researcher):
    return factories.make_study(researcher)


def invited(study):
    return list(study.participants.values_list("name", "email"))


@pytest.mark.parametrize(
    ("pasted", "people"),
    [
        ("pat@h.org <pat@h.org>", [("", "pat@h.org")]),
        ("'a@h.org' <a@h.org>; \"b@h.org\" <b@h.org>", [("", "a@h.org"), ("", "b@h.org")]),
        ("a@h.org (Kim), b@h.org (Lee)", [KIM, LEE]),
        ("a@h.org, b@h.org (Lee)", [("", "a@h.org"), LEE]),
        ("Kim <a@h.org>, b@h.org (Lee)", [KIM, LEE]),
        ("Kim (a@h.org), Lee (b@h.org)", [KIM, LEE]),
        ("To: Kim <a@h.org>; Lee <b@h.org>;", [KIM, LEE]),
        ("a@h.org, Kim, b@h.org, Lee", [KIM, LEE]),
        ("Kim <a@h.org>, b@h.org", [KIM, ("", "b@h.org")]),
        ("Kim <a@h.org>, b@h.org, Night shift", [KIM, ("", "b@h.org"), ("Night shift", "")]),
        ('"Kim, A" <a@h.org>, Lee, B <b@h.org>', [("Kim, A", "a@h.org"), ("Lee, B", "b@h.org")]),
        ("Kim\ta@h.org\r\n\r\nb@h.org;Lee", [KIM, LEE]),
        ("1. Kim - a@h.org\n- Lee: mailto:b@h.org.", [KIM, LEE]),
        ("O'Neil <o'neil@h.org>", [("O'Neil", "o'neil@h.org")]),
        ("Bay 1\nBay 2", [("Bay 1", ""), ("Bay 2", "")]),
        ("Bay 1\nLee <b@h.org>", [("Bay 1", ""), LEE]),
        ("Name\tEmail\nKim\ta@h.org", [KIM]),
        ("Night shift\n\nName,Email,Ward\nKim,a@h.org,3 West\n,,\nLee,b@h.org,\n", [KIM, LEE]),
        ("a@h.org Kim, b@h.org Lee, c@h.org", [KIM, LEE, ("", "c@h.org")]),
        ("a@h.org, Lee <b@h.org>, Bay 1", [("", "a@h.org"), LEE, ("Bay 1", "")]),
        ("Kim <a@h.org> and Lee <b@h.org>", [KIM, LEE]),
        ("Kim a@h.org Lee b@h.org", [KIM, LEE]),
        ("Bay 1, Bay 2, Bay 3", [("Bay 1", ""), ("Bay 2", ""), ("Bay 3", "")]),
        ("Kim\na@h.org\nLee\nb@h.org", [KIM, LEE]),
        ("Kim, A\nLee, B, b@h.org", [("Kim, A", ""), ("Lee, B", "b@h.org")]),
        ("Nurse\nNurse 1", [("Nurse 1", "")]),
        ("\ufeffKim a@h.org\u200b", [KIM]),
        ("Nom;Courriel\nKim;a@h.org", [KIM]),
        ("Courriel\na@h.org\nb@h.org", [("", "a@h.org"), ("", "b@h.org")]),
        ("이름\n간호사 1", [("간호사 1", "")]),
    ],
)
def test_a_pasted_list_is_understood(pasted, people):
    assert [(person.name, person.email) for person in people_in(pasted) if not person.is_heading] == people


@given(st.text(" ,;\t\n<>()\"'@ab.", max_size=40))
def test_any_text_is_read_and_only_an_address_is_taken_for_one(text):
    assert all("@" in person.email for person in people_in(text) if person.email)


def test_the_corrected_list_stays_on_show_if_the_study_has_closed(signed_in, researcher, study):
    form = Form(signed_in, signed_in.post(f"/studies/{study.pk}/invite/", {"people": "a@h.org"}), "rows")
    close_study(by=researcher, study=study)
    page = form.send({"0-name": "Kim"}).text
    assert all(words in page for words in ("this one is closed", 'value="Kim"'))


def test_a_pasted_list_invites_no_one_until_its_preview_is_sent(signed_in, study):
    preview = signed_in.post(f"/studies/{study.pk}/invite/", {"people": "Name, Email\nKim, a@h.org\nLee, b@h.org"})
    assert invited(study) == []
    Form(signed_in, preview, "rows").send()
    assert invited(study) == [KIM, LEE]


def test_a_refused_list_keeps_its_entries_for_correcting_and_removing(signed_in, researcher, study):
    invite_rater(by=researcher, study=study, email="old@h.org")
    refused = forms.invite(signed_in, study, "Kim a@h\nOLD@h.org\nLee b@h.org\nb@h.org")
    assert all(words in refused.text for words in ("valid email", "already invited", "in the list twice"))
    assert len(invited(study)) == 1
    Form(signed_in, refused, "rows").send({"0-email": "a@h.org", "1-is_wanted": None, "3-is_wanted": None})
    assert invited(study)[1:] == [KIM, LEE]


def test_too_long_a_list_is_refused(signed_in, study):
    page = signed_in.post(f"/studies/{study.pk}/invite/", {"people": "x\n" * 501}, follow=True)
    assert "at most 500" in page.text


def test_correcting_an_address_shuts_out_whoever_got_the_link(signed_in, researcher, study):
    rater, stranger = invite_rater(by=researcher, study=study, name="Kim", email="wrong@h.org"), Client()
    stranger.post(link := invitation_link(rater))
    Form.at(signed_in, f"/studies/{study.pk}/raters/{rater.pk}/", "email").send({"email": "a@h.org", "do": "correct"})
    rater.refresh_from_db()
    assert invited(study) == [KIM]
    assert (stranger.get(link).status_code, stranger.get(invitation_link(rater)).status_code) == (404, 200)
    assert stranger.get(f"/rate/{study.pk}/consent/").url.startswith("/sign-in/")


def test_an_invitation_can_be_removed_only_until_she_consents(signed_in, researcher, study):
    mistake, consented = invite_rater(by=researcher, study=study), factories.make_rater(study)
    for rater in (mistake, consented):
        signed_in.post(f"/studies/{study.pk}/raters/{rater.pk}/", {"do": "remove"})
    assert list(study.participants.all()) == [consented]
    assert not User.objects.filter(pk=mistake.user_id).exists()


def test_a_withdrawn_nurse_is_not_told_to_ask_for_a_new_link(client, study):
    rater = factories.make_rater(study)
    link = invitation_link(rater)
    withdraw(by=rater.user, participant=rater)
    page = client.get(link).text
    assert "You have withdrawn" in page
    assert "new one" not in page


def test_a_second_tap_on_start_goes_on_although_its_token_is_void(study):
    nurse, link = Client(enforce_csrf_checks=True), invitation_link(factories.make_rater(study))
    form = Form.at(nurse, link, "csrfmiddlewaretoken")
    assert [form.send().status_code for _ in range(2)] == [200, 200]


def test_another_site_cannot_sign_her_in(study):
    assert Client(enforce_csrf_checks=True).post(invitation_link(factories.make_rater(study))).status_code == 403
