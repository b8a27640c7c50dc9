"""The researcher's pages about single raters."""

from django.test import Client

from accounts.models import User
from evaluation.raters.invitations import invitation_link, invite_rater
from tests import factories
from tests.forms import Form


def test_correcting_an_address_shuts_out_whoever_got_the_link(signed_in, researcher, study):
    rater = invite_rater(by=researcher, study=study, name="Kim", email="wrong@h.org")
    old_link = invitation_link(rater)
    stranger = Client()
    stranger.post(old_link)
    Form.at(signed_in, f"/studies/{study.pk}/raters/{rater.pk}/", "email").send({"email": "a@h.org", "do": "correct"})
    rater.refresh_from_db()
    assert list(study.participants.values_list("name", "email")) == [("Kim", "a@h.org")]
    assert (stranger.get(old_link).status_code, stranger.get(invitation_link(rater)).status_code) == (404, 200)
    assert stranger.get(f"/rate/{study.pk}/consent/").url.startswith("/sign-in/")


def test_an_invitation_is_removed_with_its_account(signed_in, researcher, study):
    mistake = invite_rater(by=researcher, study=study)
    signed_in.post(f"/studies/{study.pk}/raters/{mistake.pk}/", {"do": "remove"})
    assert not study.participants.exists()
    assert not User.objects.filter(pk=mistake.user_id).exists()


def test_a_rater_who_has_consented_cannot_be_removed(signed_in, study):
    rater = factories.make_rater(study)
    page = signed_in.post(f"/studies/{study.pk}/raters/{rater.pk}/", {"do": "remove"}, follow=True)
    assert "can only be withdrawn" in page.text
    assert list(study.participants.all()) == [rater]


def test_a_link_has_a_qr_code(signed_in, researcher, study):
    rater = invite_rater(by=researcher, study=study)
    assert signed_in.get(f"/studies/{study.pk}/raters/{rater.pk}/qr.png").content.startswith(b"\x89PNG")
