"""Invitations and reminders, through a real SMTP server that wants STARTTLS and a login."""

import ssl
from copy import deepcopy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from accounts.mail import Delivery, mail
from aura_site import settings as site_settings
from aura_site.certificate import self_signed
from aura_site.environment import read_environment
from evaluation.design import studies
from evaluation.raters.assignment import give_consent
from tests import factories, forms
from tests.live_site import free_port, with_settings

pytestmark = pytest.mark.slow


class Mailbox:
    def __init__(self):
        self.recipients = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.recipients += envelope.rcpt_tos
        return "250 OK"


@pytest.fixture
def mailbox(settings, tmp_path, monkeypatch):
    certificate, _ = self_signed(tmp_path, "127.0.0.1")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    server = Controller(
        Mailbox(),
        hostname="127.0.0.1",
        port=free_port(),
        tls_context=context,
        require_starttls=True,
        auth_required=True,
        authenticator=lambda *given: AuthResult(success=tuple(given[-1]) == (b"aura", b"secret"), handled=False),
    )
    mailer = deepcopy(site_settings.MAILERS["default"])  # Django's test set-up has replaced it by an outbox.
    mailer["OPTIONS"] |= {"host": server.hostname, "port": server.port, "username": "aura", "password": "secret"}
    settings.SMTP_HOST, settings.MAILERS = server.hostname, {"default": mailer}
    server.start()
    yield server.handler
    server.stop()


def invite(client, study, *addresses):
    return forms.invite(client, study, "\n".join(addresses)).text


def test_one_refused_address_stops_no_other(mailbox, signed_in, researcher):
    page = invite(signed_in, factories.make_study(researcher), "a@example.org", "gone@example.org", "b@example.org")
    assert mailbox.recipients == ["a@example.org", "b@example.org"]
    assert "Messages sent: 2." in page
    assert "refused these addresses: gone@example.org." in page


@pytest.mark.parametrize("address", ["ıpek@example.org", "=?utf-8?q?x?=@example.org"])
def test_an_address_that_no_header_can_hold_stops_no_other(address, mailbox, signed_in, researcher):
    page = invite(signed_in, factories.make_study(researcher), address, "b@example.org")
    assert mailbox.recipients == ["b@example.org"]
    assert "refused these addresses" in page


@pytest.mark.parametrize(
    "sender", ["St. Mary ICU <aura@example.org>", '"ICU, Bay 2" <aura@example.org>', "중환자실 <aura@example.org>"]
)
def test_a_sender_may_have_any_name(sender, mailbox, settings):
    settings.DEFAULT_FROM_EMAIL = read_environment({"AURA_MAIL_FROM": sender}).aura_mail_from
    assert mail(to="a@example.org", subject="Hello", text="Hello") is Delivery.SENT


def test_a_site_at_an_ipv6_address_can_send(mailbox, settings, tmp_path):
    site = {"AURA_SITE_URL": "https://[::1]:8443"}
    settings.DEFAULT_FROM_EMAIL = with_settings(tmp_path / "site", "settings.DEFAULT_FROM_EMAIL", **site)
    assert mail(to="a@example.org", subject="Hello", text="Hello") is Delivery.SENT


def test_nothing_goes_to_a_server_whose_certificate_is_not_trusted(mailbox, signed_in, researcher, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "took 0 of 2" in invite(signed_in, factories.make_study(researcher), "a@example.org", "b@example.org")
    assert mailbox.recipients == []


def test_a_nurse_who_has_finished_gets_no_reminder(mailbox, signed_in, researcher):
    study = factories.make_study(researcher)
    invite(signed_in, study, "done@example.org", "busy@example.org")
    finished = study.participants.first()
    give_consent(finished)
    finished.steps.update(is_complete=True)
    signed_in.post(f"/studies/{study.pk}/remind/")
    signed_in.post(f"/studies/{study.pk}/raters/{finished.pk}/", {"do": "mail"})
    assert mailbox.recipients[2:] == ["busy@example.org"]


def test_a_closed_study_sends_no_reminder(mailbox, signed_in, researcher):
    study = factories.make_study(researcher)
    invite(signed_in, study, "a@example.org")
    studies.close_study(by=researcher, study=study)
    signed_in.post(f"/studies/{study.pk}/remind/")
    assert mailbox.recipients == ["a@example.org"]
