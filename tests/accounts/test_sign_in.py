import re

import pytest
from django.test import Client

from .credentials import NEW_PASSWORD, PASSWORD, ask_for_token, choose_password


def sign_in(email, password):
    return Client().post("/sign-in/", {"username": email, "password": password})


@pytest.fixture
def wrong_guesses(researcher):
    """The pages that answered as many wrong guesses as are allowed, with the address in another case."""
    return [sign_in(researcher.email.upper(), "no").text for _ in range(8)]


def test_eight_guesses_are_answered(wrong_guesses):
    assert ["is wrong" in page for page in wrong_guesses] == [True] * 8


def test_the_page_then_refuses_even_the_right_password(researcher, wrong_guesses):
    assert "Too many" in sign_in(researcher.email, PASSWORD).text


def test_the_api_shares_the_pages_limit(researcher, wrong_guesses):
    assert "Too many" in ask_for_token(researcher, PASSWORD).text


def test_a_reset_by_mail_lifts_the_limit(client, researcher, wrong_guesses, settings, mailoutbox):
    settings.SMTP_HOST = "127.0.0.1"
    client.post("/password/", {"email": researcher.email})
    (message,) = mailoutbox
    choose_password(re.search(r"http\S+", message.body)[0])
    assert sign_in(researcher.email, NEW_PASSWORD).status_code == 302
