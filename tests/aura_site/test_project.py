from io import StringIO

from django.core.management import call_command


def test_the_schema_is_valid_and_covers_each_resource(db):
    schema = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=schema)
    for resource in ("videos", "runs", "studies", "ratings", "reports"):
        assert f"/api/v1/{resource}/" in schema.getvalue()


def test_the_migrations_match_the_models(db):
    printed = StringIO()
    call_command("makemigrations", "--check", "--dry-run", stdout=printed)
    assert "No changes" in printed.getvalue()
