import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from processing.models import Job, Upload
from processing.storage.cleanup import clear_scratch
from processing.storage.uploads import SPARE_BYTES
from tests.clips import noise_clip

pytestmark = pytest.mark.usefixtures("media", "scratch")

PIECE = 900  # bytes


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return noise_clip(tmp_path_factory.mktemp("pieces") / "day.mp4").read_bytes()


@pytest.fixture
def begin(signed_in, data):
    """Begins or resumes the upload of `data`, and returns the response."""

    def begin(**options):
        file = {"name": "day.mp4", "size_bytes": len(data), "fingerprint": "1", "footage": "real"}
        return signed_in.post("/api/v1/uploads/", file | options, "application/json")

    return begin


@pytest.fixture
def send(signed_in, begin):
    """Sends a piece as a browser does that has lost the upload's id, and returns the answer."""

    def send(offset, piece, **options):
        url = f"/api/v1/uploads/{begin(**options).json()['id']}/?offset={offset}"
        return signed_in.put(url, piece, "application/octet-stream").json()

    return send


def leave_free(monkeypatch, size_bytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=size_bytes))


def test_a_repeated_piece_is_ignored(send, data):
    assert [send(0, data[:PIECE])["received_bytes"] for _ in range(2)] == [PIECE, PIECE]


def test_a_resumed_upload_becomes_a_video_with_its_options(send, data):
    send(0, data[:PIECE])
    video = send(PIECE, data[PIECE:], is_recording=True, padding=2)["video"]
    job = Job.objects.get(video=video["id"])
    assert (video["footage"], job.kind, job.arguments["padding"]) == ("real", "cut", 2)
    with job.video.original.open("rb") as original:
        assert original.read() == data


@pytest.mark.parametrize(("footage", "stays"), [("real", False), ("synthetic", True)])
def test_an_abandoned_upload_goes_after_an_hour_if_it_is_sharp(send, data, footage, stays):
    send(0, data[:PIECE], footage=footage)
    abandoned = Upload.objects.get().path
    Upload.objects.update(touched_at=timezone.now() - timedelta(minutes=61))
    clear_scratch()
    assert abandoned.exists() == stays


def test_an_upload_that_would_fill_the_disk_is_refused_up_front(begin, data, monkeypatch):
    leave_free(monkeypatch, SPARE_BYTES + len(data) - 1)
    response = begin()
    assert (response.status_code, response.json()["detail"]) == (400, "The server's disk has no room for this file.")
    assert not Upload.objects.exists()


def test_a_resumed_upload_needs_room_only_for_the_rest(begin, send, data, monkeypatch):
    send(0, data[:PIECE])
    leave_free(monkeypatch, SPARE_BYTES + len(data) - PIECE)
    assert begin().json()["received_bytes"] == PIECE
