"""`aura serve`, with its web server and workers."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import httpx
import psutil
import pytest

from tests import needs
from tests.clips import draw_clip
from tests.live_site import AURA, LiveSite, free_port, site_environment, wait_for
from tests.servers import Service
from tests.stack import SERVICES


def database_of(site):
    return closing(sqlite3.connect(site.data / "aura.sqlite3"))


@pytest.fixture(scope="module")
def after_a_kill(tmp_path_factory):
    """What became of a site whose workers were killed during a job, and which Ctrl-C stopped when that had ended."""
    folder = tmp_path_factory.mktemp("killed")
    with LiveSite(folder, AURA_JOB_STALE_SECONDS="3") as site:
        site.create_admin()
        video = site.upload(draw_clip(folder / "long.mp4", behaviour="restless", duration=15), profile="paper")
        wait_for(lambda: 0 < site.get(f"videos/{video['id']}/")["progress"] < 1)
        for worker in site.processes("worker"):
            worker.kill()
        video = site.processed(video)
        runs = site.get("runs/")["count"]
        wait_for(lambda: not list((site.data / "scratch").iterdir()), what="the scratch folder to empty")
        children = psutil.Process(site.process.pid).children(recursive=True)
    return SimpleNamespace(site=site, video=video, runs=runs, children=children)


def test_a_killed_workers_job_finishes_once_on_its_second_attempt(after_a_kill):
    assert (after_a_kill.video["status"], after_a_kill.runs) == ("done", 1)
    with database_of(after_a_kill.site) as database:
        assert database.execute("SELECT attempts FROM processing_job").fetchall() == [(2,)]


def test_ctrl_c_stops_everything(after_a_kill):
    assert after_a_kill.site.process.returncode == 0
    wait_for(lambda: all(not child.is_running() or child.status() == "zombie" for child in after_a_kill.children), 5)


def test_nothing_connects_out_or_looks_up_a_name(tmp_path, reaching_clip):
    trace = tmp_path / "trace"
    calls = "trace=connect,sendto,sendmsg,sendmmsg,openat"
    strace = [needs.program("strace"), "-f", "--seccomp-bpf", "-A", "-o", trace, "-e", calls]
    needs.weights()
    # Downloads are allowed as they are by default, though from this machine, should one be tried after all.
    source = {"AURA_MODEL_DOWNLOAD": "", "AURA_MODEL_URL": f"http://127.0.0.1:{free_port()}/"}
    with LiveSite(tmp_path, under=strace, **source) as site:
        assert "CI" not in site.environment
        site.create_admin()
        video = site.processed(site.upload(reaching_clip))
        site.post(f"videos/{video['id']}/reprocess/", profile="paper")
        study = site.post("studies/", name="Traced", videos=[site.processed(video)["id"]])
        assert site.api.get(f"/api/v1/reports/{study['id']}/download/").content.startswith(b"%PDF")
        site.run("analyze", reaching_clip, "--out", tmp_path / "out")
    lines = trace.read_text().splitlines()
    assert any("pose_landmark_full.tflite" in line for line in lines)
    assert [line for line in lines if re.search(r"AF_INET|/etc/resolv\.conf|/etc/hosts", line)] == []


@pytest.mark.parametrize(("options", "scheme"), [([], "https"), (["--http"], "http")])
def test_a_site_for_the_network_is_encrypted_unless_told_otherwise(options, scheme, tmp_path):
    log = tmp_path / "log"
    port = free_port()
    command = [*AURA, "serve", "--host", "0.0.0.0", "--port", port, *options]
    with Service(command, log=log, env=site_environment(tmp_path), is_ready=lambda: "AURA is at" in log.read_text()):
        assert f"AURA is at {scheme}://" in log.read_text()
        assert httpx.get(f"{scheme}://127.0.0.1:{port}/healthz", verify=False, trust_env=False, timeout=60).is_success


def test_spawned_workers_are_seen_and_take_jobs(tmp_path, calm_clip):
    """On macOS a worker's processes start afresh, and inherit nothing that their parent set up."""
    (tmp_path / "spawning.py").write_text(
        'from aura_site.settings import *\nCELERY_WORKER_POOL_START_METHOD = "spawn"\n'
    )
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with LiveSite(tmp_path, PYTHONPATH=path, DJANGO_SETTINGS_MODULE="spawning", AURA_WORKER_PROCESSES="1") as site:
        assert site.processed(site.create_admin().upload(calm_clip))["status"] == "done"
        assert any(
            "spawn_main" in " ".join(child.cmdline()) for child in psutil.Process(site.process.pid).children(True)
        )
        assert site.api.get("/healthz?strict").json()["workers"] is True


def test_the_health_check_says_when_a_sharp_original_cannot_be_deleted(tmp_path, calm_clip):
    with LiveSite(tmp_path) as site:
        video = site.processed(site.create_admin().upload(calm_clip, footage="real"))
        wait_for(lambda: site.api.get("/healthz?strict").is_success)
        shutil.rmtree(site.data / "media/sharp")
        (site.data / "media/sharp").write_text(video["id"])  # no longer a folder, so it cannot be listed
        wait_for(lambda: site.api.get("/healthz?strict").status_code == 503, 30)
        assert "Failing: delete spent originals." in site.signed_in_client().get("/people/status/").text


@pytest.fixture(scope="module")
def demo_site(tmp_path_factory):
    """A running site with an admin, whose demo study was added before the server started."""
    site = LiveSite(tmp_path_factory.mktemp("demo"))
    site.run("demo")
    with site:
        yield site.create_admin()


def test_the_demo_processes_its_clips_without_a_server(demo_site):
    assert {video["status"] for video in demo_site.get("videos/")["results"]} == {"done"}


def test_the_demos_raters_have_finished_and_are_marked_as_simulated(demo_site):
    (study,) = demo_site.get("studies/")["results"]
    raters = demo_site.get(f"studies/{study['id']}/raters/")["results"]
    assert [rater["is_simulated"] for rater in raters] == [True] * 9
    assert [rater["steps_done"] for rater in raters] == [rater["steps_total"] for rater in raters]
    assert demo_site.get(f"reports/{study['id']}/")["simulated_raters"] == 9


def test_the_printed_link_is_dead_once_there_is_an_admin(demo_site):
    assert demo_site.api.get(demo_site.first_admin_link).status_code == 404


def test_only_its_owner_can_read_the_secret_key(demo_site):
    assert (demo_site.data / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("statement", ["DELETE FROM accounts_auditevent", "UPDATE accounts_auditevent SET actor = ''"])
def test_the_database_refuses_to_change_the_audit_log(demo_site, statement):
    with database_of(demo_site) as database, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        database.execute(statement)


def test_the_compose_files_web_health_check_ignores_a_proxy(demo_site):
    _, _, *arguments = SERVICES["web"]["healthcheck"]["test"]
    check = [sys.executable, *(argument.replace("8000", demo_site.port) for argument in arguments)]
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))  # It does not listen, so a check that used it would fail.
        assert subprocess.run(check, env={"http_proxy": f"http://127.0.0.1:{proxy.getsockname()[1]}"}).returncode == 0


def test_a_site_that_cannot_get_the_weights_tries_once_and_still_analyses(hub, tmp_path, calm_clip):
    hub.manner = "refusing"
    with LiveSite(tmp_path / "site") as site:
        video = site.processed(site.create_admin().upload(calm_clip))
        assert "aura fetch-model" in site.get(f"runs/{video['latest_run']}/")["result"]["missing"]
    assert len(hub.requests) == 1
