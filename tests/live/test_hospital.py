"""The many-machine set-up, backups, and operating a site."""

import json
import logging
import os
import subprocess
import sys
import zipfile

from aura_site.log_format import WithoutLinks
from tests import needs
from tests.clips import draw_clip
from tests.live_site import LiveSite, free_port, post_form, wait_for
from tests.stack import ROOT, SERVICES, Stack


def report(site, study, query=""):
    return site.get(f"reports/{study}/{query}") | {"made_at": None}


def check_ranges(site, video):
    url = f"/api/v1/runs/{video['latest_run']}/overlay/"
    whole, part = site.api.get(url), site.api.get(url, headers={"Range": "bytes=4-7"})
    assert (whole.headers["Content-Type"], whole.headers["Cache-Control"]) == ("video/mp4", "private, no-cache")
    assert (part.status_code, part.content, part.headers["Content-Range"]) == (
        206,
        b"ftyp",
        f"bytes 4-7/{len(whole.content)}",
    )
    assert part.headers.get("X-Aura") == "1"  # Without it, the player takes a broken clip for a lost connection.
    assert site.client().get(url).status_code == 401
    return whole


def test_a_site_moves_from_a_laptop_to_the_servers_and_back(tmp_path, reaching_clip, calm_clip):
    long = draw_clip(tmp_path / "long.mp4", behaviour="restless", duration=40)
    with LiveSite(tmp_path / "laptop", options=["--https"]) as laptop:
        video = laptop.processed(laptop.create_admin().upload(reaching_clip))
        study = laptop.populate(clips=10, raters=4)
        saved = f"?saved={laptop.post(f'reports/{study}/saved/')['id']}"
        expected, overlay = report(laptop, study), check_ranges(laptop, video).content
        for worker in laptop.processes("worker"):
            worker.suspend()
        sharp = laptop.upload(long, footage="real")
        laptop.run("backup", tmp_path / "laptop.zip")
    assert not [name for name in zipfile.ZipFile(tmp_path / "laptop.zip").namelist() if sharp["id"] in name]

    with Stack(tmp_path / "servers", bucket=True, background=["worker", "sweeper"]) as stack:
        assert stack.run("check", "--deploy", "--fail-level", "WARNING").stdout.startswith(
            "System check identified no issues"
        )
        stack.run("restore", tmp_path / "laptop.zip")
        assert report(stack.connect(), study) == report(stack, study, saved) == expected
        assert check_ranges(stack, video).content == overlay
        assert "left out" in stack.get(f"videos/{sharp['id']}/")["error"]
        assert stack.processed(stack.upload(calm_clip, footage="real"))["collision"] == "quiet"
        wait_for(lambda: not stack.s3.client.list_objects_v2(Bucket="aura", Prefix="sharp/")["KeyCount"], 10)
        assert not list(stack.folder.rglob("media/videos"))
        assert stack.api.get("/healthz?strict").json() == {"status": "ok"} | dict.fromkeys(
            ["database", "workers", "queue", "broker", "disk", "housekeeping"], True
        )
        stack.run("backup", tmp_path / "servers.zip")
        with LiveSite(tmp_path / "direct", **stack.s3.settings, DATABASE_URL=stack.postgres.url) as direct:
            assert check_ranges(direct.connect(), video).content == overlay
        stack.redis.__exit__()
        assert [stack.api.get(path).status_code for path in ("/healthz", "/healthz?strict")] == [200, 503]

    with LiveSite(tmp_path / "laptop") as laptop:
        assert "already holds data" in laptop.run("restore", tmp_path / "servers.zip", check=False).stderr
        data = bytearray((tmp_path / "servers.zip").read_bytes())
        data[len(data) * 2 // 3] ^= 1
        for damaged in (data, data[:-300]):
            (tmp_path / "damaged.zip").write_bytes(damaged)
            assert "damaged" in laptop.run("restore", tmp_path / "damaged.zip", "--overwrite", check=False).stderr
        assert laptop.connect().get("videos/?search=calm")["count"] == 0
        laptop.run("restore", tmp_path / "servers.zip", "--overwrite")
        assert laptop.connect().get("videos/?search=calm")["count"] == 1
        assert report(laptop, study) == expected


def test_the_proxy_sends_the_bytes_and_a_recording_holds_up_no_clip(tmp_path, reaching_clip, calm_clip):
    with Stack(tmp_path, background=["worker"]) as stack:
        recording = stack.create_admin().upload(calm_clip, is_recording=True)
        video = stack.processed(stack.upload(reaching_clip))
        assert stack.get(f"videos/{recording['id']}/")["status"] == "queued"
        assert stack.api.get("/healthz").json()["workers"] is False
        # Django would have added this header to a response of its own.
        assert "Content-Security-Policy" not in check_ranges(stack, video).headers
        assert stack.api.get(f"/_media/videos/{video['id']}/original").status_code == 404
        stack.start("worker-long")
        assert stack.processed(recording)["status"] == "done"


def test_the_compose_file_is_valid_and_holds_no_secret():
    command = [needs.program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    assert "set it in .env" in subprocess.run(command, cwd=ROOT, capture_output=True, text=True, env={}).stderr
    settings = {"AURA_SITE_URL": "https://aura.example.org", "AURA_SECRET_KEY": "a", "POSTGRES_PASSWORD": "b"}
    services = json.loads(subprocess.check_output(command, cwd=ROOT, env=settings))["services"]
    assert all("healthcheck" in service for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]


def test_schemathesis_finds_no_server_error(tmp_path, reaching_clip):
    with LiveSite(tmp_path) as site:
        site.processed(site.create_admin().upload(reaching_clip))
        site.populate(clips=4, raters=2)
        command = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "run",
            f"{site.url}/api/v1/schema/",
            "--checks=not_a_server_error",
        ]
        examples = os.environ.get("AURA_TEST_EXAMPLES", "10")
        command += [
            f"--header=Authorization: {site.api.headers['Authorization']}",
            f"--max-examples={examples}",
            "--seed=1",
            "--phases=coverage,fuzzing",
        ]
        # Deleting would soon leave nothing for the other operations to work on, so it comes last.
        for selection in ("--exclude-method=DELETE", "--include-method=DELETE"):
            done = subprocess.run([*command, selection], cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout[-5000:] + site.log.read_text()[-3000:]


def test_logs_hold_no_link_and_no_row():
    record = logging.makeLogRecord({"msg": "Internal Server Error: /join/abc.def/\nDETAIL:  Failing row contains (4)."})
    assert WithoutLinks().format(record) == "Internal Server Error: /join/(hidden)\nDETAIL: (hidden)"


def test_the_web_health_check_ignores_a_proxy(tmp_path):
    _, *command = SERVICES["web"]["healthcheck"]["test"]
    with LiveSite(tmp_path) as site:
        check = [sys.executable, *(part.replace("8000", site.port) for part in command[1:])]
        assert subprocess.run(check, env={"http_proxy": f"http://127.0.0.1:{free_port()}"}).returncode == 0


def test_restoring_an_older_backup_brings_no_withdrawn_rater_back(tmp_path, calm_clip):
    with LiveSite(tmp_path) as site:
        site.processed(site.create_admin().upload(calm_clip))
        study = site.populate(clips=2, raters=2)
        named = site.post(f"studies/{study}/raters/", name="Night shift", email="night@example.org")
        site.run("backup", tmp_path / "older.zip")
        browser = site.signed_in_client()
        for rater in (named, site.get(f"studies/{study}/raters/")["results"][0]):
            post_form(browser, f"/studies/{study}/raters/{rater['id']}/", {"do": "withdraw"})
        site.run("restore", tmp_path / "older.zip", "--overwrite")
        raters = site.get(f"studies/{study}/raters/")["results"]
        assert [(rater["name"], rater["email"], bool(rater["withdrawn_at"])) for rater in raters] == [
            ("", "", True),
            ("", "", False),
            ("", "", True),
        ]
        assert {answer["rater"] for answer in site.get("ratings/")["results"]} == {"R02"}


def test_an_erased_name_is_in_no_file_of_the_embedded_database(tmp_path, calm_clip):
    with LiveSite(tmp_path) as site:
        study, _ = site.open_study([site.processed(site.create_admin().upload(calm_clip))["id"]], raters=0)
        rater = site.post(f"studies/{study}/raters/", name="Night shift, bay 2")

        def files_with_her_name():
            return [file.name for file in site.data.glob("aura.sqlite3*") if b"bay 2" in file.read_bytes()]

        assert files_with_her_name()
        post_form(site.signed_in_client(), f"/studies/{study}/raters/{rater['id']}/", {"do": "withdraw"})
        assert files_with_her_name() == []
