"""What a password reset and a block put an end to."""

import pytest
from django.test import Client

from accounts import people
from accounts.tokens import create_token

NEW = dict.fromkeys(["new_password1", "new_password2"], "another long password")


def token_works(token):
    return Client().get("/api/v1/videos/", headers={"Authorization": f"Token {token}"}).status_code == 200


def link_works(link):
    return "no longer works" not in Client().get(link, follow=True).text


def set_active(admin, person, is_active):
    people.change_person(by=admin, person=person, email=person.email, name="", role=person.role, is_active=is_active)


def test_an_admins_new_link_ends_the_older_ones(admin, researcher):
    older, newer = (people.new_password_link(by=admin, person=researcher) for _ in range(2))
    assert (link_works(older), link_works(newer)) == (False, True)


def test_an_admins_reset_revokes_tokens_at_once(admin, researcher):
    token = create_token(user=researcher)
    people.new_password_link(by=admin, person=researcher)
    assert not token_works(token)


def test_a_strangers_request_for_a_link_revokes_nothing(signed_in, admin, researcher, settings):
    link = people.new_password_link(by=admin, person=researcher)
    settings.EMAIL_HOST, token = "127.0.0.1", create_token(user=researcher)
    Client().post("/password/", {"email": researcher.email})
    assert token_works(token)
    assert link_works(link)
    assert signed_in.get("/account/").status_code == 200


@pytest.mark.parametrize("by_link", [True, False])
def test_a_new_password_revokes_tokens(signed_in, admin, researcher, by_link):
    link = people.new_password_link(by=admin, person=researcher)
    token = create_token(user=researcher)
    page = signed_in.get(link).url if by_link else "/account/password/"
    assert signed_in.post(page, NEW | {"old_password": "a long test password"}).status_code == 302
    assert not token_works(token)


def test_signing_in_revokes_no_token(client, researcher):
    token = create_token(user=researcher)
    assert client.login(username=researcher.email, password="a long test password")
    assert token_works(token)


def test_unblocking_revives_no_session_token_or_link(signed_in, admin, researcher):
    link, token = people.new_password_link(by=admin, person=researcher), create_token(user=researcher)
    for is_active in (False, True):
        set_active(admin, researcher, is_active)
    assert (signed_in.get("/account/").status_code, token_works(token), link_works(link)) == (302, False, False)
    assert Client().login(username=researcher.email, password="a long test password")


def test_the_audit_log_is_searched_in_its_details_too(client, admin, researcher):
    set_active(admin, researcher, False)
    client.force_login(admin)
    assert "changed person" in client.get("/people/audit/?search=blocked").text


def test_a_late_request_of_an_ended_session_deletes_no_cookie_of_the_next(client, db):
    client.cookies.load({"sessionid": "ended" * 6, "person": "7"})
    response = client.post("/api/v1/ratings/", {}, "application/json")
    assert (response.status_code, list(response.cookies)) == (401, [])
