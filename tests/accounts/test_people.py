import re

import pytest
from django.test import Client

from accounts import people
from accounts.tokens import create_token

from .credentials import NEW_PASSWORD, PASSWORD, choose_password, link_works, set_active, token_works


@pytest.fixture
def added_persons_link(client, admin):
    client.force_login(admin)
    page = client.post("/people/", {"email": "new@example.org", "role": "researcher"}, follow=True)
    return re.search(r"http://\S+/password/[^\"]+", page.text)[0]


def test_an_added_person_chooses_a_password(added_persons_link):
    choose_password(added_persons_link)
    assert Client().login(username="new@example.org", password=NEW_PASSWORD)


def test_a_password_link_works_only_once(added_persons_link):
    choose_password(added_persons_link)
    assert not link_works(added_persons_link)


def test_an_admins_new_link_ends_the_older_ones(admin, researcher):
    older, newer = (people.new_password_link(by=admin, person=researcher) for _ in range(2))
    assert (link_works(older), link_works(newer)) == (False, True)


def test_an_admins_reset_revokes_tokens_at_once(admin, researcher):
    token = create_token(user=researcher)
    people.new_password_link(by=admin, person=researcher)
    assert not token_works(token)


def test_a_strangers_request_for_a_link_revokes_nothing(signed_in, admin, researcher, settings):
    link = people.new_password_link(by=admin, person=researcher)
    settings.SMTP_HOST = "127.0.0.1"
    token = create_token(user=researcher)
    Client().post("/password/", {"email": researcher.email})
    assert token_works(token)
    assert link_works(link)
    assert signed_in.get("/account/").status_code == 200


def test_asking_for_a_link_does_not_tell_who_has_an_account(client, researcher, settings, mailoutbox):
    settings.SMTP_HOST = "127.0.0.1"
    known, unknown = (client.post("/password/", {"email": email}) for email in (researcher.email, "nobody@example.org"))
    assert known.text == unknown.text
    assert [message.to for message in mailoutbox] == [[researcher.email]]


def block_as_researcher(client, *, by, person):
    client.force_login(by)
    client.post(f"/people/{person.pk}/", {"email": person.email, "role": "researcher"})
    person.refresh_from_db()


def test_an_admin_blocks_someone_else(client, admin, researcher):
    block_as_researcher(client, by=admin, person=researcher)
    assert not researcher.is_active


def test_a_block_is_logged(client, admin, researcher):
    block_as_researcher(client, by=admin, person=researcher)
    assert f"{researcher.email}, researcher, blocked" in client.get("/people/audit/?search=changed").text


def test_admins_cannot_demote_or_block_themselves(client, admin):
    block_as_researcher(client, by=admin, person=admin)
    assert (admin.is_admin, admin.is_active) == (True, True)


def test_unblocking_revives_no_session_token_or_link(signed_in, admin, researcher):
    link = people.new_password_link(by=admin, person=researcher)
    token = create_token(user=researcher)
    for is_active in (False, True):
        set_active(admin, researcher, is_active)
    assert (signed_in.get("/account/").status_code, token_works(token), link_works(link)) == (302, False, False)
    assert Client().login(username=researcher.email, password=PASSWORD)
