"""Settings are checked at the start, and the defaults are safe to serve."""

import subprocess

import pytest

from aura_site.environment import Environment, read_environment
from tests.live_site import AURA, site_environment
from tests.stack import ROOT

S3 = {"AURA_S3_BUCKET": "ward", "AURA_S3_ACCESS_KEY": "key", "AURA_S3_SECRET_KEY": "secret"}


def with_settings(folder, expression, **variables):
    """What a Python expression gives in a site with these variables."""
    command = [*AURA, "shell", "--verbosity=0", "-c", f"from django.conf import settings; print({expression})"]
    return subprocess.check_output(command, env=site_environment(folder, **variables), text=True).strip()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("AURA_SMTP_SECURITY", "ssl"),
        ("AURA_SMTP_SECURTY", "tls"),
        ("AURA_SMTP_PORT", "smtp"),
        ("AURA_SMTP_PASS", "hunter2"),
        ("AURA_SMTP_HOST", "smtp.example.org:587"),
        ("AURA_MAIL_FROM", "AURA, ICU <aura@example.org>"),
        ("AURA_EXTRA_HOSTS", "a.example.org,b.example.org"),
        ("AURA_DATABASE_URL", "postgres://localhost/aura"),
        ("AURA_TLS_CERTIFICATE", __file__),
        ("AURA_SMTP_PASSWORD", "hunter2"),
        ("AURA_SITE_URL", "aura.example.org"),
        ("AURA_SITE_URL", "https://example.org/icu"),
        ("AURA_BEHIND_PROXY", "true"),
        ("AURA_TIME_ZONE", "Korea"),
        ("AURA_TLS_CERTIFICATE", "/nowhere.pem"),
        ("AURA_S3_BUCKET", "ward"),
        ("AURA_WEB_PROCESSES", "-1"),
        ("AURA_JOB_STALE_SECONDS", "nan"),
        ("DATABASE_URL", "postgres://aura:hunter2/x@localhost/aura"),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(name, value):
    with pytest.raises(SystemExit, match=name) as stop:
        read_environment({name: value})
    assert value not in str(stop.value)
    assert "hunter2" not in str(stop.value)


def test_an_empty_or_foreign_variable_is_no_setting():
    assert read_environment({"AURA_SMTP_PORT": "", "AURA_PORT": "443", "AURA_SERVICE_HOST": "x"}) == Environment()


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/deployment.md").read_text()
    names = [name.upper() for name in Environment.model_fields]
    assert [name for name in names if name not in manual and f"`_{name.split('_', 2)[-1]}`" not in manual] == []


@pytest.mark.parametrize("command", ["serve", "worker", "web"])
def test_nothing_starts_with_a_bad_setting(command, tmp_path):
    environment = site_environment(tmp_path, AURA_SMTP_SECURITY="ssl")
    done = subprocess.run([*AURA, command], env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (
        1,
        "aura: AURA_SMTP_SECURITY: It should be 'starttls', 'tls' or 'none'.\n",
    )


def test_starttls_in_capitals_is_starttls(tmp_path):
    assert with_settings(tmp_path, "settings.EMAIL_USE_TLS", AURA_SMTP_SECURITY="STARTTLS") == "True"


def test_hsts_claims_no_other_host(client, db):
    assert client.get("/sign-in/", secure=True)["Strict-Transport-Security"] == "max-age=2592000"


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
