"""What the environment variables make of Django's settings."""

import pytest

from tests.live_site import with_settings

S3 = {"AURA_S3_BUCKET": "ward", "AURA_S3_ACCESS_KEY": "key", "AURA_S3_SECRET_KEY": "secret"}


@pytest.mark.slow
def test_starttls_in_capitals_is_starttls(tmp_path):
    uses_tls = "settings.MAILERS['default']['OPTIONS']['use_tls']"
    assert with_settings(tmp_path, uses_tls, AURA_SMTP_SECURITY="STARTTLS") == "True"


def test_hsts_claims_no_other_host(client, db):
    assert client.get("/sign-in/", secure=True)["Strict-Transport-Security"] == "max-age=2592000"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "start"),
    [
        ({"AURA_S3_REGION": "ap-northeast-2"}, "https://ward.s3.ap-northeast-2.amazonaws.com/a.mp4?"),
        ({"AURA_S3_ENDPOINT": "http://127.0.0.1:9000"}, "http://127.0.0.1:9000/ward/a.mp4?"),
    ],
)
def test_a_signed_address_names_the_buckets_own_host(more, start, tmp_path):
    """Signing asks no server."""
    expression = "__import__('django.core.files.storage').core.files.storage.default_storage.url('a.mp4')"
    assert with_settings(tmp_path, expression, **S3, **more).startswith(start)
