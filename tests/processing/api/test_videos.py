import pytest
from django.db import connection

from accounts.models import AuditEvent
from processing.models import Job, Video
from tests import factories
from tests.clips import noise_clip


def test_an_oversized_upload_is_refused_from_its_header(signed_in):
    response = signed_in.post("/api/v1/videos/", CONTENT_LENGTH=str(2**41))
    assert response.status_code == 413
    assert "too large" in response.json()["detail"]


def test_an_upload_must_say_what_it_shows(signed_in, tmp_path):
    with noise_clip(tmp_path / "a.mp4").open("rb") as file:
        assert "synthetic, real" in signed_in.post("/api/v1/videos/", {"file": file}).json()["footage"][0]


def test_an_original_is_downloaded_under_its_name(signed_in, researcher):
    video = factories.make_video(researcher, 'bed "4".mp4')
    response = signed_in.get(f"/api/v1/videos/{video.pk}/original/")
    assert response.getvalue() == b"bytes of original"
    assert response["Content-Disposition"] == r'attachment; filename="bed \"4\".mp4"'


def test_downloading_an_original_is_logged(signed_in, researcher):
    signed_in.get(f"/api/v1/videos/{factories.make_video(researcher).pk}/original/").getvalue()
    assert list(AuditEvent.objects.values_list("actor", "action")) == [(researcher.email, "downloaded original")]


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_video_that_finishes_during_a_request_is_never_done_without_its_run(signed_in, researcher, is_listed):
    video = factories.make_video(researcher)
    Video.objects.update(latest_run=None)
    Job.objects.update(status="running")

    def finish_just_before_the_job_is_read(execute, sql, *more):
        if sql.startswith("SELECT") and '"processing_job"."status"' in sql:
            Video.objects.update(latest_run=video.latest_run)
            Job.objects.update(status="done")
        return execute(sql, *more)

    with connection.execute_wrapper(finish_just_before_the_job_is_read):
        found = signed_in.get("/api/v1/videos/" if is_listed else f"/api/v1/videos/{video.pk}/").json()
    found = found["results"][0] if is_listed else found
    assert (found["status"], found["latest_run"]) == ("done", str(video.latest_run_id))
