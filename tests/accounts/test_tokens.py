import pytest

from accounts import people
from accounts.models import ApiToken
from accounts.tokens import create_token

from .credentials import NEW_PASSWORD_FIELDS, PASSWORD, ask_for_token, token_works, videos_by_token


def test_a_password_gets_a_token_that_opens_the_api(researcher):
    token = ask_for_token(researcher, PASSWORD).json()["token"]
    assert videos_by_token(token).json()["count"] == 0


def test_a_wrong_password_gets_no_token(researcher):
    response = ask_for_token(researcher, "wrong")
    assert (response.status_code, response.json()) == (400, {"detail": "The email address or password is wrong."})
    assert not ApiToken.objects.exists()


def test_a_token_is_stored_hashed(researcher):
    token = ask_for_token(researcher, PASSWORD).json()["token"]
    assert token not in str(ApiToken.objects.values().get())


def test_a_revoked_token_is_refused(signed_in, researcher):
    token = create_token(user=researcher)
    signed_in.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    response = videos_by_token(token)
    assert (response.status_code, response.json()) == (401, {"detail": "This token is unknown or revoked."})


@pytest.mark.parametrize("by_link", [True, False])
def test_a_new_password_revokes_tokens(signed_in, admin, researcher, by_link):
    link = people.new_password_link(by=admin, person=researcher)
    token = create_token(user=researcher)
    page = signed_in.get(link).url if by_link else "/account/password/"
    assert signed_in.post(page, NEW_PASSWORD_FIELDS | {"old_password": PASSWORD}).status_code == 302
    assert not token_works(token)


def test_signing_in_revokes_no_token(client, researcher):
    token = create_token(user=researcher)
    assert client.login(username=researcher.email, password=PASSWORD)
    assert token_works(token)
