"""Sharp originals go when they should, and only then."""

import os
from uuid import uuid4

import pytest

from processing.library import sharp_footage
from processing.library.sharp_footage import delete_spent_originals
from tests import factories
from tests.clips import draw_clip
from tests.live_site import LiveSite, wait_for
from tests.processing.videos import cut_off, sharp_files, sharpness


@pytest.fixture
def sharp(media):
    (media / "sharp").mkdir()
    return media / "sharp"


def test_a_stray_file_stops_no_deletion_and_is_left_alone(sharp, researcher):
    for name in ("CACHEDIR.TAG", ".DS_Store", factories.make_video(researcher, footage="real").pk):
        (sharp / str(name)).touch()
    delete_spent_originals()
    assert sorted(path.name for path in sharp.iterdir()) == [".DS_Store", "CACHEDIR.TAG"]


def test_an_upload_that_took_long_gets_time_for_its_row(sharp, db, monkeypatch):
    (file := sharp / str(uuid4())).touch()
    os.utime(file, (0, 0))  # AWS dates it from the start of its upload.
    delete_spent_originals()
    assert file.exists()
    monkeypatch.setattr(sharp_footage, "COMMIT_SECONDS", 0)
    delete_spent_originals()
    assert not file.exists()


@pytest.mark.slow
def test_nothing_sharp_remains_after_an_upload_a_failure_and_a_killed_worker(tmp_path, reaching_clip):
    long = draw_clip(tmp_path / "long.mp4", behaviour="restless", duration=40)
    with LiveSite(tmp_path / "site", AURA_JOB_STALE_SECONDS="3") as site:
        killed = site.create_admin().upload(long, footage="real")
        wait_for(lambda: site.get(f"videos/{killed['id']}/")["progress"] > 0)
        assert len(sharp_files(site.data / "media", long)) == 1
        assert site.api.get(f"/api/v1/videos/{killed['id']}/original/").status_code == 404
        for worker in site.processes("worker"):
            worker.kill()
        good, failed = (site.upload(path, footage="real") for path in (reaching_clip, cut_off(reaching_clip, tmp_path)))
        assert [site.processed(video)["status"] for video in (killed, good, failed)] == ["done", "done", "failed"]
        assert site.processed(good)["collision"] == "alarm"
        wait_for(lambda: not [*(site.data / "scratch").iterdir(), *(site.data / "media/sharp").iterdir()], 10)
        assert sum(sharpness(path) is not None for path in (site.data / "media").rglob("*.*")) == 6
        assert sharp_files(site.data / "media", reaching_clip) == []
