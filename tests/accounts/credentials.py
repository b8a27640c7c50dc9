"""Passwords, tokens and links, and whether they still work."""

from django.test import Client

from accounts import people

PASSWORD = "a long test password"  # as the factories give every user
NEW_PASSWORD = "another long password"
NEW_PASSWORD_FIELDS = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)


def videos_by_token(token):
    return Client().get("/api/v1/videos/", headers={"Authorization": f"Token {token}"})


def token_works(token):
    return videos_by_token(token).status_code == 200


def ask_for_token(user, password):
    return Client().post("/api/v1/token/", {"email": user.email, "password": password}, "application/json")


def choose_password(link):
    """Follows the link in a new browser, and sets NEW_PASSWORD."""
    client = Client()
    client.post(client.get(link).url, NEW_PASSWORD_FIELDS)


def link_works(link):
    return "no longer works" not in Client().get(link, follow=True).text


def set_active(admin, person, is_active):
    people.change_person(by=admin, person=person, email=person.email, name="", role=person.role, is_active=is_active)
