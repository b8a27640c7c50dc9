"""`aura backup` and `aura restore`, on sites that are running."""

import zipfile

from tests.clips import draw_clip
from tests.live_site import LiveSite, post_form, wait_for
from tests.stack import Stack

from .streaming import check_ranges


def report(site, study, query=""):
    return site.get(f"reports/{study}/{query}") | {"made_at": None}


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
