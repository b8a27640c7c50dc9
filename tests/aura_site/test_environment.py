"""Environment variables are checked at the start."""

import subprocess

import pytest

from aura_site.environment import Environment, read_environment
from tests.live_site import AURA, site_environment
from tests.stack import ROOT


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("AURA_SMTP_SECURITY", "ssl"),
        ("AURA_SMTP_SECURTY", "tls"),
        ("AURA_SMTP_PORT", "smtp"),
        ("AURA_SMTP_PASS", "hunter2"),
        ("AURA_SMTP_HOST", "smtp.example.org:587"),
        ("AURA_MAIL_FROM", "AURA, ICU <aura@example.org>"),
        ("AURA_MAIL_FROM", "nobody"),
        ("AURA_MAIL_FROM", "nobody@"),
        ("AURA_MAIL_FROM", "ICU <>"),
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


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"AURA_SMTP_SECURTY": "tls"}, "AURA_SMTP_SECURTY is no setting. Did you mean AURA_SMTP_SECURITY?"),
        ({"AURA_WEB_PROCESSES": "0"}, "AURA_WEB_PROCESSES: It should be greater than 0."),
        ({"AURA_TIME_ZONE": "Korea"}, "AURA_TIME_ZONE: It must be the name of a time zone, such as Asia/Seoul."),
        ({"AURA_SMTP_USER": "aura"}, "AURA_SMTP_PASSWORD is needed with AURA_SMTP_USER."),
    ],
    ids=["misspelt", "out of range", "unknown value", "without its companion"],
)
def test_the_message_says_what_is_wrong(variables, message):
    with pytest.raises(SystemExit) as stop:
        read_environment(variables)
    assert str(stop.value) == f"aura: {message}"


def test_an_empty_or_foreign_variable_is_no_setting():
    assert read_environment({"AURA_SMTP_PORT": "", "AURA_PORT": "443", "AURA_SERVICE_HOST": "x"}) == Environment()


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/deployment.md").read_text()
    names = [name.upper() for name in Environment.model_fields]
    assert [name for name in names if name not in manual and f"`_{name.split('_', 2)[-1]}`" not in manual] == []


@pytest.mark.slow
@pytest.mark.parametrize("command", ["serve", "worker", "web"])
def test_nothing_starts_with_a_bad_setting(command, tmp_path):
    environment = site_environment(tmp_path, AURA_SMTP_SECURITY="ssl")
    done = subprocess.run([*AURA, command], env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (
        1,
        "aura: AURA_SMTP_SECURITY: It should be 'starttls', 'tls' or 'none'.\n",
    )
