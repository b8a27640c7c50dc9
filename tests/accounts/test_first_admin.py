import pytest
from django.test import Client

from accounts.first_admin import first_admin_link
from accounts.models import User

from .credentials import PASSWORD

FIELDS = {"email": "First@Example.org", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def link(db):
    return first_admin_link()


def test_the_link_creates_an_admin(client, link):
    assert client.post(link, FIELDS).status_code == 302
    assert list(User.objects.values_list("email", "role")) == [("first@example.org", "admin")]


def test_the_admin_signs_in_with_the_address_in_any_case(client, link):
    client.post(link, FIELDS)
    assert Client().login(username="FIRST@example.org", password=PASSWORD)


def test_it_refuses_an_altered_link(client, link):
    assert client.post(link[:-2] + "x/", FIELDS).status_code == 404
    assert not User.objects.exists()


def test_the_link_works_only_once(client, link):
    client.post(link, FIELDS)
    assert client.post(link, FIELDS | {"email": "second@example.org"}).status_code == 404
    assert User.objects.get().email == "first@example.org"


def test_a_site_with_an_admin_gives_no_link(admin):
    assert first_admin_link() is None
