"""Django's own checks of the whole project."""

from io import StringIO

import pytest
from django.core.management import call_command

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def schema():
    """Making it fails on any warning, or if it is not valid OpenAPI."""
    printed = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=printed)
    return printed.getvalue()


@pytest.mark.parametrize("resource", ["videos", "runs", "studies", "ratings", "reports"])
def test_the_schema_is_valid_and_covers_each_resource(schema, resource):
    assert f"/api/v1/{resource}/" in schema


def test_the_migrations_match_the_models(db):
    printed = StringIO()
    call_command("makemigrations", "--check", "--dry-run", stdout=printed)
    assert "No changes" in printed.getvalue()
