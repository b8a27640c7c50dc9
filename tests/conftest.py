import pytest
from django.db import connection
from django.test import Client
from hypothesis import settings

from . import factories
from .clips import draw_clip
from .model_server import model_server, pin_stand_in

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if "db" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture
def researcher(db):
    return factories.make_user()


@pytest.fixture
def admin(db):
    return factories.make_user("admin")


@pytest.fixture
def signed_in(client, researcher):
    client.force_login(researcher)
    return client


@pytest.fixture(scope="session")
def reaching_clip(tmp_path_factory):
    return draw_clip(tmp_path_factory.mktemp("clips") / "reaching.mp4", behaviour="reaching")


@pytest.fixture(scope="session")
def calm_clip(tmp_path_factory):
    return draw_clip(tmp_path_factory.mktemp("clips") / "calm.mp4", seed=2)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Emptying the database between tests must get past the audit log's trigger. `test_serve` checks the trigger."""
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DROP TRIGGER audit_no_delete")


@pytest.fixture
def colleague(db):
    """A second researcher, with a browser of her own as `client`."""
    person = factories.make_user()
    person.client = Client()
    person.client.force_login(person)
    return person


@pytest.fixture
def model_folder(monkeypatch, tmp_path):
    """An empty model folder, for which a small stand-in counts as the detector's weights."""
    (tmp_path / "models").mkdir()
    return pin_stand_in(monkeypatch, tmp_path / "models")


@pytest.fixture
def hub(monkeypatch, model_folder):
    """The server from which the stand-in is downloaded."""
    with model_server(monkeypatch) as server:
        yield server
