"""The many-machine set-up of docker-compose.yml."""

import json
import os
import subprocess

import pytest

from tests import needs
from tests.stack import ROOT, Stack

from .streaming import check_ranges


def compose_config(**variables):
    command = [needs.program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, env=variables)


@pytest.fixture(scope="module")
def services():
    done = compose_config(AURA_SITE_URL="https://aura.example.org", AURA_SECRET_KEY="a", POSTGRES_PASSWORD="b")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_the_compose_file_holds_no_secret():
    assert "set it in .env" in compose_config().stderr


def test_every_service_has_a_health_check(services):
    assert [name for name, service in services.items() if "healthcheck" not in service] == []


def test_only_the_proxy_publishes_a_port(services):
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """A site with a worker for clips, and none for long recordings."""
    with Stack(tmp_path_factory.mktemp("stack"), background=["worker"]) as stack:
        yield stack.create_admin()


@pytest.fixture(scope="module")
def recording(stack, calm_clip):
    return stack.upload(calm_clip, is_recording=True)


@pytest.fixture(scope="module")
def video(stack, recording, reaching_clip):
    """A processed clip, which was uploaded after the recording."""
    return stack.processed(stack.upload(reaching_clip))


def test_the_proxy_sends_a_videos_bytes(stack, video):
    # Django would have added this header to a response of its own.
    assert "Content-Security-Policy" not in check_ranges(stack, video).headers


def test_the_proxys_own_address_for_a_file_is_closed(stack, video):
    assert stack.api.get(f"/_media/videos/{video['id']}/original").status_code == 404


def test_a_recording_waits_for_its_own_worker_and_holds_up_no_clip(stack, recording, video):
    assert video["status"] == "done"
    assert stack.get(f"videos/{recording['id']}/")["status"] == "queued"
    assert stack.api.get("/healthz").json()["workers"] is False
    stack.start("worker-long")
    assert stack.processed(recording)["status"] == "done"
