import io
import os
from datetime import timedelta

import av
import cv2
import numpy as np
import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from analytics.results.study import current_report
from evaluation.demo.ward.scene import make_scene
from processing.jobs.runner import work_through
from processing.library.privacy import delete_expired_footage
from processing.models import Job, Upload, Video
from processing.storage.cleanup import clear_scratch
from processing.vision.video.writer import write_rgb
from tests import factories
from tests.clips import draw_clip
from tests.live_site import LiveSite, wait_for
from tests.markup import tight
from tests.processing.library.test_library import upload
from tests.processing.vision.scene.pictures import bed_centre_in, room
from tests.processing.vision.scene.tiny_model import BOXES, tiny_model
from tests.processing.vision.video.test_faces import CLOSE_UP, changed

with_workers = pytest.mark.django_db(transaction=True)


def sharpness(path):
    """Of the middle of a file's first picture, or None if it holds none."""
    try:
        with av.open(io.BytesIO(path.read_bytes())) as container:
            pixels = next(container.decode(video=0)).to_ndarray(format="gray")
    except (av.FFmpegError, IndexError, StopIteration):
        return None
    # Smoothed at the scale of the blur, and by percentile, so that an overlay's thin rings do not count.
    middle = cv2.resize(pixels, (320, 180), interpolation=cv2.INTER_AREA)[35:150, 100:220]
    return float(np.percentile(np.abs(cv2.Laplacian(middle, cv2.CV_32F)), 85))


def sharp_files(folder, sharp):
    return [path for path in folder.rglob("*") if path.is_file() and (sharpness(path) or 0) > sharpness(sharp) / 2]


def test_nothing_sharp_remains_after_an_upload_a_failure_and_a_killed_worker(tmp_path, reaching_clip):
    long = draw_clip(tmp_path / "long.mp4", behaviour="restless", duration=40)
    (tmp_path / "cut.mp4").write_bytes(reaching_clip.read_bytes()[:-30_000])
    with LiveSite(tmp_path / "site", AURA_JOB_STALE_SECONDS="3") as site:
        killed = site.create_admin().upload(long, footage="real")
        wait_for(lambda: site.get(f"videos/{killed['id']}/")["progress"] > 0)
        assert len(sharp_files(site.data / "media", long)) == 1
        assert site.api.get(f"/api/v1/videos/{killed['id']}/original/").status_code == 404
        for worker in site.processes("worker"):
            worker.kill()
        good, failed = (site.upload(path, footage="real") for path in (reaching_clip, tmp_path / "cut.mp4"))
        assert [site.processed(video)["status"] for video in (killed, good, failed)] == ["done", "done", "failed"]
        assert site.processed(good)["collision"] == "alarm"
        wait_for(lambda: not [*(site.data / "scratch").iterdir(), *(site.data / "media/sharp").iterdir()], 10)
        assert sum(sharpness(path) is not None for path in (site.data / "media").rglob("*.*")) == 6
        assert sharp_files(site.data / "media", reaching_clip) == []


def test_an_upload_must_say_what_it_shows(signed_in, calm_clip):
    with calm_clip.open("rb") as file:
        assert "synthetic, real" in signed_in.post("/api/v1/videos/", {"file": file}).json()["footage"][0]
    upload(signed_in, calm_clip)
    assert "another kind of footage" in upload(signed_in, calm_clip, footage="real").json()["detail"]


@with_workers
def test_real_footage_from_blur_to_sign_off_to_deletion(signed_in, researcher, reaching_clip, settings):
    video = Video.objects.get(pk=upload(signed_in, reaching_clip, footage="real", blur_strength=1).json()["id"])
    folder, url = settings.MEDIA_ROOT / video.folder, f"/api/v1/videos/{video.pk}"
    work_through(Job.objects.all())
    with pytest.raises(ValidationError, match="signed off"):
        factories.make_study(researcher, [video])
    for path, body in [("reprocess", {"profile": "paper"}), ("bed", {"bed_region": [0, 0, 1, 1]})]:
        assert "needs the sharp original" in signed_in.post(f"{url}/{path}/", body, "application/json").json()["detail"]

    before = sharpness(next(folder.rglob("clean.mp4")))
    signed_in.post(f"/library/{video.pk}/privacy/", {"do": "blur", "strength": 3})
    work_through(Job.objects.all())
    (clean,) = folder.rglob("clean.mp4")
    assert sharpness(clean) < before
    strict = signed_in.post(
        "/api/v1/profiles/",
        {"name": "Strict", "values": {"method": "stable", "score_threshold": 1}},
        "application/json",
    )
    signed_in.post(f"{url}/reprocess/", {"profile": strict.json()["id"]}, "application/json")
    work_through(Job.objects.all())
    assert [run.verdicts["collision"] for run in video.runs.all()] == ["quiet", "alarm"]

    signed_in.post(f"{url}/sign-off/")
    study = factories.make_study(researcher, [video])
    Video.objects.update(delete_after=timezone.localdate() - timedelta(days=1))
    delete_expired_footage()
    assert {path.suffix for path in folder.rglob("*.*")} == {".json", ".npz"}
    assert "footage was deleted" in signed_in.get(f"/library/{video.pk}/").text
    assert current_report(study).results.as_json()["clips"][0]["collision"]["verdict"] == "quiet"


@with_workers
def test_blurred_footage_is_taken_as_it_is(signed_in, calm_clip, settings):
    video = Video.objects.get(pk=upload(signed_in, calm_clip, footage="blurred").json()["id"])
    work_through(Job.objects.all())
    video.refresh_from_db()
    assert sharpness(settings.MEDIA_ROOT / str(video.clean)) > 0.8 * sharpness(calm_clip)
    assert video.awaits_sign_off


@with_workers
def test_a_recording_resumes_its_upload_and_becomes_clips_that_know_their_source(signed_in, tmp_path, settings):
    scene = make_scene(4, behaviour="restless", staff="none", light="day", duration=5, fps=10, size=(480, 270))
    frames = list(scene.frames())
    write_rgb(tmp_path / "day.mp4", [frames[0]] * 100 + frames + [frames[-1]] * 100, size=scene.size, rate=10)
    data = (tmp_path / "day.mp4").read_bytes()
    description = {
        "name": "day.mp4",
        "size_bytes": len(data),
        "fingerprint": "1",
        "footage": "real",
        "is_recording": True,
        "padding": 2,
    }

    def send(offset, piece):
        state = signed_in.post("/api/v1/uploads/", description, "application/json").json()
        return signed_in.put(
            f"/api/v1/uploads/{state['id']}/?offset={offset}", piece, "application/octet-stream"
        ).json()

    assert [send(0, data[:9000])["received_bytes"] for _ in range(2)] == [9000, 9000]
    recording = send(9000, data[9000:])["video"]
    work_through(Job.objects.all())
    (clip,) = signed_in.get(f"/api/v1/videos/?source={recording['id']}").json()["results"]
    assert clip["offset"] == pytest.approx(10 + scene.truth.agitation[0][0] - 2, abs=0.8)
    assert (clip["agitation"], clip["awaits_sign_off"]) == ("alarm", True)
    assert os.listdir(settings.MEDIA_ROOT / "sharp") == []  # noqa: PTH208
    assert "1 clip with movement" in signed_in.get(f"/library/{recording['id']}/").text

    send(0, data[:9000])
    abandoned = Upload.objects.get().path
    Upload.objects.update(touched_at=timezone.now() - timedelta(minutes=61))
    clear_scratch()
    assert not abandoned.exists()


@with_workers
def test_a_registered_scene_model_gives_boxes_visits_and_downloads(client, admin, tmp_path):
    client.force_login(admin)
    assert "No model is registered" in client.get("/tools/scene/").text
    with tiny_model(tmp_path / "model.onnx").open("rb") as file:
        client.post("/tools/scene/", {"do": "register", "file": file, "name": "Tiny"})
    room, visited = np.full((2, 400, 640, 3), 90, np.uint8)
    visited[:, 480:] = 200
    write_rgb(tmp_path / "a.mp4", [room] * 10 + [visited] * 15 + [room] * 15, size=(640, 400), rate=5)
    video = upload(client, tmp_path / "a.mp4", footage="real").json()
    work_through(Job.objects.all())
    run = Video.objects.get().latest_run
    assert "1 visit, 0.1 minutes of care" in tight(client.get(f"/library/{video['id']}/"))
    assert client.get(f"/library/runs/{run.pk}/scene.csv").text.splitlines()[1] == "2.000,5.000,3.000"
    assert client.get(f"/library/runs/{run.pk}/scene.xml").text.count('label="staff"') == 1


@with_workers
def test_cvat_boxes_of_a_large_video_are_in_its_own_pixels(client, admin, tmp_path):
    client.force_login(admin)
    with tiny_model(tmp_path / "model.onnx").open("rb") as file:
        client.post("/tools/scene/", {"do": "register", "file": file})
    write_rgb(tmp_path / "a.mp4", [room(size=(2560, 1600))] * 2, size=(2560, 1600), rate=5)
    upload(client, tmp_path / "a.mp4", footage="blurred")
    work_through(Job.objects.all())
    exported = client.get(f"/library/runs/{Video.objects.get().latest_run_id}/scene.xml")
    assert bed_centre_in(exported.content) == pytest.approx(np.multiply(BOXES["bed"][:2], 80), abs=1)


@with_workers
def test_real_footage_is_blurred_for_its_largest_face(signed_in, tmp_path):
    close_up = upload(signed_in, changed(tmp_path, CLOSE_UP), footage="real").json()
    work_through(Job.objects.all())
    assert Video.objects.get(pk=close_up["id"]).blur_strength >= 4
