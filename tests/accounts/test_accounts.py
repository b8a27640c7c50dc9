import re

from accounts.first_admin import first_admin_link
from accounts.models import ApiToken, User

PASSWORD = "a long test password"


def test_the_first_admin_link_works_once(client, db):
    link = first_admin_link()
    fields = {"email": "First@Example.org", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(link[:-2] + "x/", fields).status_code == 404
    assert client.post(link, fields).status_code == 302
    assert client.post(link, fields | {"email": "second@example.org"}).status_code == 404
    assert list(User.objects.values_list("email", "role")) == [("first@example.org", "admin")]
    assert first_admin_link() is None
    assert client.login(username="FIRST@example.org", password=PASSWORD)


def test_a_token_is_stored_hashed_and_can_be_revoked(client, researcher):
    def ask(password):
        return client.post("/api/v1/token/", {"email": researcher.email, "password": password}, "application/json")

    assert ask("wrong").status_code == 400
    token = ask(PASSWORD).json()["token"]
    assert token not in str(ApiToken.objects.values().get())
    headers = {"Authorization": f"Token {token}"}
    assert client.get("/api/v1/videos/", headers=headers).json()["count"] == 0
    client.force_login(researcher)
    client.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert client.get("/api/v1/videos/", headers=headers).status_code == 401


def test_an_added_person_chooses_her_own_password(client, admin):
    client.force_login(admin)
    page = client.post("/people/", {"email": "new@example.org", "role": "researcher"}, follow=True)
    link = re.search(r"http://\S+/password/[^\"]+", page.text)[0]
    client.logout()
    client.post(client.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert client.login(username="new@example.org", password=PASSWORD)
    assert "no longer works" in client.get(link, follow=True).text


def test_guessing_is_throttled_on_the_page_and_the_api_until_a_reset(client, researcher, settings, mailoutbox):
    for _ in range(8):
        assert "is wrong" in client.post("/sign-in/", {"username": researcher.email.upper(), "password": "no"}).text
    assert "Too many" in client.post("/sign-in/", {"username": researcher.email, "password": PASSWORD}).text
    assert (
        "Too many"
        in client.post("/api/v1/token/", {"email": researcher.email, "password": PASSWORD}, "application/json").text
    )

    settings.EMAIL_HOST = "127.0.0.1"
    replies = [client.post("/password/", {"email": email}).text for email in (researcher.email, "nobody@example.org")]
    assert replies[0] == replies[1]
    (message,) = mailoutbox
    client.post(
        client.get(re.search(r"http\S+", message.body)[0]).url,
        dict.fromkeys(["new_password1", "new_password2"], PASSWORD * 2),
    )
    assert client.post("/sign-in/", {"username": researcher.email, "password": PASSWORD * 2}).status_code == 302


def test_an_admin_blocks_others_but_never_herself_and_it_is_logged(client, admin, researcher):
    client.force_login(admin)
    for person in (admin, researcher):
        client.post(f"/people/{person.pk}/", {"email": person.email, "role": "researcher"})
        person.refresh_from_db()
    assert (admin.is_admin, admin.is_active, researcher.is_active) == (True, True, False)
    assert f"{researcher.email}, researcher, blocked" in client.get("/people/audit/?search=changed").text
