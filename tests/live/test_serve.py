import re
import shutil
import sqlite3
from contextlib import closing

import httpx
import psutil
import pytest

from tests import needs
from tests.clips import draw_clip
from tests.live_site import AURA, LiveSite, free_port, site_environment, wait_for
from tests.servers import Service


def test_a_killed_workers_job_finishes_later_once_and_ctrl_c_stops_everything(tmp_path):
    with LiveSite(tmp_path, AURA_JOB_STALE_SECONDS="3") as site:
        link = site.first_admin_link
        site.create_admin()
        assert site.api.get(link).status_code == 404
        assert (site.data / "secret_key").stat().st_mode & 0o077 == 0

        video = site.upload(draw_clip(tmp_path / "long.mp4", behaviour="restless", duration=15), profile="paper")
        wait_for(lambda: 0 < site.get(f"videos/{video['id']}/")["progress"] < 1)
        for worker in site.processes("worker"):
            worker.kill()
        assert site.processed(video)["status"] == "done"
        assert site.get("runs/")["count"] == 1
        with closing(sqlite3.connect(site.data / "aura.sqlite3")) as database:
            assert database.execute("SELECT attempts FROM processing_job").fetchall() == [(2,)]
            for statement in ("DELETE FROM accounts_auditevent", "UPDATE accounts_auditevent SET actor = ''"):
                with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                    database.execute(statement)
        wait_for(lambda: not list((site.data / "scratch").iterdir()), what="the scratch folder to empty")
        children = psutil.Process(site.process.pid).children(recursive=True)
    assert site.process.returncode == 0
    wait_for(lambda: all(not child.is_running() or child.status() == "zombie" for child in children), 5)


def test_nothing_connects_out_or_looks_up_a_name(tmp_path, reaching_clip):
    trace = tmp_path / "trace"
    calls = "trace=connect,sendto,sendmsg,sendmmsg,openat"
    strace = [needs.program("strace"), "-f", "--seccomp-bpf", "-A", "-o", trace, "-e", calls]
    with LiveSite(tmp_path, under=strace) as site:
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


def test_the_demo_needs_no_server_and_marks_its_raters_as_simulated(tmp_path):
    site = LiveSite(tmp_path)
    site.run("demo")
    with site:
        site.create_admin()
        (study,) = site.get("studies/")["results"]
        assert {video["status"] for video in site.get("videos/")["results"]} == {"done"}
        raters = site.get(f"studies/{study['id']}/raters/")["results"]
        assert [(rater["is_simulated"], rater["steps_done"] == rater["steps_total"]) for rater in raters] == [
            (True, True)
        ] * 9
        assert site.get(f"reports/{study['id']}/")["simulated_raters"] == 9


@pytest.mark.parametrize(("options", "scheme"), [([], "https"), (["--http"], "http")])
def test_a_site_for_the_network_is_encrypted_unless_told_otherwise(options, scheme, tmp_path):
    log = tmp_path / "log"
    command = [*AURA, "serve", "--host", "0.0.0.0", "--port", port := free_port(), *options]
    with Service(command, log=log, env=site_environment(tmp_path), is_ready=lambda: "AURA is at" in log.read_text()):
        assert f"AURA is at {scheme}://" in log.read_text()
        assert httpx.get(f"{scheme}://127.0.0.1:{port}/healthz", verify=False, trust_env=False, timeout=60).is_success


def test_spawned_workers_are_seen_and_take_jobs(tmp_path, calm_clip):
    """On macOS a worker's processes start afresh, and inherit nothing that their parent set up."""
    (tmp_path / "spawning.py").write_text(
        'from aura_site.settings import *\nCELERY_WORKER_POOL_START_METHOD = "spawn"\n'
    )
    with LiveSite(
        tmp_path, PYTHONPATH=str(tmp_path), DJANGO_SETTINGS_MODULE="spawning", AURA_WORKER_PROCESSES="1"
    ) as site:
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
