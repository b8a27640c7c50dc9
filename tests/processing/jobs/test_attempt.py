"""The heartbeat, and the watchdog that ends the process of a job which has stalled."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from processing.jobs import attempt as attempt_module
from processing.jobs.attempt import STALL_SECONDS, Attempt, Superseded
from processing.jobs.queue import claim
from processing.models import Job

STALLING_JOB = """
import time
import django

django.setup()
from processing.jobs import attempt
from processing.models import Job

attempt.HEARTBEAT_SECONDS = 0.1
attempt.STALL_SECONDS = 0
with attempt.Attempt(Job(kind="run")).heartbeat():
    time.sleep(60)
"""


@pytest.fixture
def process(monkeypatch):
    """The worker's process, with a clock that the test sets and a list of the exits that it would have made."""
    process = SimpleNamespace(seconds=0, exits=[])
    monkeypatch.setattr(attempt_module, "HEARTBEAT_SECONDS", 0.005)
    monkeypatch.setattr(attempt_module, "time", SimpleNamespace(monotonic=lambda: process.seconds))
    monkeypatch.setattr(attempt_module, "os", SimpleNamespace(_exit=process.exits.append))
    return process


@pytest.fixture
def attempt(transactional_db, process):
    Job.objects.create(kind="run")
    return Attempt(claim(Job.objects.all()))


def wait_until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def wait_for_a_whole_beat():
    """The first heartbeat to be saved may have begun before this call, so it waits for two."""
    for _ in range(2):
        Job.objects.update(heartbeat_at=None)
        wait_until(lambda: Job.objects.get().heartbeat_at)


@pytest.mark.django_db(transaction=True)
def test_a_job_that_reports_no_progress_is_ended_only_after_the_limit(attempt, process):
    with attempt.heartbeat():
        process.seconds = STALL_SECONDS - 1
        wait_for_a_whole_beat()
        assert process.exits == []
        process.seconds = STALL_SECONDS + 1
        wait_until(lambda: process.exits)
    assert process.exits[0] == 1


@pytest.mark.django_db(transaction=True)
def test_a_job_that_keeps_reporting_may_outlast_the_limit(attempt, process):
    with attempt.heartbeat():
        for _ in range(3):
            process.seconds += STALL_SECONDS - 1
            wait_for_a_whole_beat()
            attempt.report(0)  # The share need not grow.
    assert process.exits == []


@pytest.mark.slow
def test_a_stalled_job_really_ends_its_process_and_logs_why(tmp_path):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "aura_site.settings", "AURA_DATA_DIR": str(tmp_path)}
    ended = subprocess.run(
        [sys.executable, "-c", STALLING_JOB], env=environment, capture_output=True, text=True, timeout=50
    )
    assert ended.returncode == 1
    assert "made no progress for 0 s; ending its process." in ended.stdout + ended.stderr


@pytest.mark.django_db(transaction=True)
def test_the_heartbeat_saves_the_progress(attempt):
    with attempt.heartbeat():
        attempt.report(0.25)
        wait_for_a_whole_beat()
    assert Job.objects.get().progress == 0.25


@pytest.mark.django_db(transaction=True)
def test_a_job_that_was_deleted_learns_so_when_it_reports(attempt):
    with attempt.heartbeat():
        Job.objects.all().delete()
        with pytest.raises(Superseded):
            wait_until(lambda: attempt.report(0.5))
