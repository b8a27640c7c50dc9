import json
from pathlib import Path
from unicodedata import normalize

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from accounts.models import AuditEvent
from processing.jobs.runner import work_through
from processing.models import Job, Video
from tests import factories
from tests.clips import noise_clip


def upload(client, path, name=None, **fields):
    return client.post(
        "/api/v1/videos/",
        {"file": SimpleUploadedFile(name or path.name, path.read_bytes()), "footage": "synthetic", **fields},
    )


def test_a_duplicate_is_recognised_by_content_but_not_across_researchers(signed_in, tmp_path):
    clip = noise_clip(tmp_path / "a.mp4")
    first, again = upload(signed_in, clip), upload(signed_in, clip, "renamed.mp4")
    assert (first.status_code, again.status_code, again.json()["id"]) == (201, 200, first.json()["id"])
    signed_in.force_login(factories.make_user())
    assert upload(signed_in, clip).status_code == 201


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"Bed 4, night shift", "not a video")])
def test_a_bad_upload_is_refused_with_the_cause_and_leaves_nothing(signed_in, tmp_path, settings, content, cause):
    (tmp_path / "a.mp4").write_bytes(content)
    response = upload(signed_in, tmp_path / "a.mp4")
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Video.objects.exists()
    assert not [path for path in settings.SCRATCH_DIR.iterdir() if path.is_file()]


def test_an_oversized_upload_is_refused_from_its_header(signed_in):
    response = signed_in.post("/api/v1/videos/", CONTENT_LENGTH=str(2**41))
    assert response.status_code == 413
    assert "too large" in response.json()["detail"]


@pytest.mark.django_db(transaction=True)
def test_a_failed_video_holds_up_no_other_and_reprocessing_adds_a_run(signed_in, tmp_path, reaching_clip):
    (tmp_path / "cut.mp4").write_bytes(reaching_clip.read_bytes()[:-30_000])
    bad, good = (
        f"/api/v1/videos/{upload(signed_in, path).json()['id']}/" for path in (tmp_path / "cut.mp4", reaching_clip)
    )
    work_through(Job.objects.all())
    assert "cut off" in signed_in.get(bad).json()["error"]
    first_run = signed_in.get(good).json()["latest_run"]
    timeline = json.loads(signed_in.get(f"/api/v1/runs/{first_run}/timeline/").getvalue())
    assert (
        max(filter(None, timeline["left_hand"] + timeline["right_hand"]))
        == timeline["collision"]["episodes"][0]["peak"]
    )
    assert len(signed_in.get(f"/api/v1/runs/{first_run}/frames/").text.splitlines()) == 1 + len(timeline["time"])

    statuses = [signed_in.post(f"{good}reprocess/", content_type="application/json").status_code for _ in range(2)]
    assert statuses == [202, 400]
    work_through(Job.objects.all())
    newer, older = signed_in.get("/api/v1/runs/").json()["results"]
    assert (older["id"], older["result"]) == (first_run, newer["result"])


def test_video_is_served_in_ranges(signed_in, researcher):
    url = f"/api/v1/videos/{factories.make_video(researcher).pk}/clean/"
    part = signed_in.get(url, headers={"Range": "bytes=9-13", "Accept": "video/*"})
    assert (part.status_code, part["Content-Range"], part.getvalue()) == (206, "bytes 9-13/18", b"clean")
    assert signed_in.get(url, headers={"Range": "bytes=-3"}).getvalue() == b"mp4"
    assert signed_in.get(url, headers={"Range": "bytes=99-"}).status_code == 416


def test_search_and_filters_narrow_the_page_and_names_stay_text(signed_in, researcher):
    factories.make_video(researcher, "<b>night</b>.mp4", collision="alarm")
    factories.make_video(researcher, "night calm.mp4")
    factories.make_video(researcher, "day.mp4", collision="alarm")
    response = signed_in.get("/library/?search=NIGHT&collision=alarm")
    assert [video.name for video in response.context["page"]] == ["<b>night</b>.mp4"]
    assert "<b>night" not in response.text


def test_deleting_removes_the_files_unless_a_study_needs_them(
    signed_in, researcher, django_capture_on_commit_callbacks
):
    free, used = factories.make_video(researcher), factories.make_video(researcher)
    factories.make_study(researcher, [used])
    with django_capture_on_commit_callbacks(execute=True):
        assert [signed_in.delete(f"/api/v1/videos/{video.pk}/").status_code for video in (free, used)] == [204, 400]
    assert [Path(video.clean.path).parent.exists() for video in (free, used)] == [False, True]


def test_downloading_an_original_is_logged(signed_in, researcher):
    video = factories.make_video(researcher, 'bed "4".mp4')
    response = signed_in.get(f"/api/v1/videos/{video.pk}/original/")
    assert (response.getvalue(), response["Content-Disposition"]) == (
        b"bytes of original",
        r'attachment; filename="bed \"4\".mp4"',
    )
    assert list(AuditEvent.objects.values_list("actor", "action")) == [(researcher.email, "downloaded original")]


@pytest.mark.parametrize(("asked", "place", "byte"), [("-1", 17, b"4"), ("0-0", 0, b"b"), ("17-", 17, b"4")])
def test_a_range_of_one_byte_is_served(signed_in, researcher, asked, place, byte):
    url = f"/api/v1/videos/{factories.make_video(researcher).pk}/clean/"
    part = signed_in.get(url, headers={"Range": f"bytes={asked}"})
    assert (part.status_code, part["Content-Range"], part.getvalue()) == (206, f"bytes {place}-{place}/18", byte)


@pytest.mark.parametrize("uploaded_as", ["NFC", "NFD"])
@pytest.mark.parametrize("searched_as", ["NFC", "NFD"])
def test_a_korean_name_is_found_however_it_is_spelt(client, admin, tmp_path, uploaded_as, searched_as):
    client.force_login(admin)
    upload(client, noise_clip(tmp_path / "a.mp4"), normalize(uploaded_as, "중환자실 3.mp4"))
    search = {"search": normalize(searched_as, "환자")}
    assert [video["name"] for video in client.get("/api/v1/videos/", search).json()["results"]] == ["중환자실 3.mp4"]
    assert "uploaded video" in client.get("/people/audit/", search).text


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
