import pytest

from processing.jobs.runner import work_through
from processing.models import Job, Video
from tests import factories
from tests.processing.videos import make_recording, upload_and_process


def reprocess(client, video):
    return client.post(f"/api/v1/videos/{video.pk}/reprocess/", content_type="application/json")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_reprocessing_adds_a_run_with_the_same_result(signed_in, reaching_clip):
    video = upload_and_process(signed_in, reaching_clip)
    assert reprocess(signed_in, video).status_code == 202
    work_through(Job.objects.all())
    newer, older = signed_in.get("/api/v1/runs/").json()["results"]
    assert (older["id"], older["result"]) == (str(video.latest_run_id), newer["result"])


def test_a_video_that_is_being_processed_is_not_queued_twice(signed_in, researcher):
    video = factories.make_video(researcher)
    first, second = reprocess(signed_in, video), reprocess(signed_in, video)
    assert (first.status_code, second.status_code) == (202, 400)
    assert "still being processed" in second.json()["detail"]


def test_a_real_recording_and_a_busy_video_stop_no_other_from_being_reprocessed(signed_in, researcher):
    _, (busy, free) = make_recording(researcher)
    Job.objects.filter(video=busy).update(status="running")
    page = signed_in.post("/library/reprocess/", {"everything": "on", "profile": "paper"}, follow=True).text
    assert [job.video for job in Job.objects.filter(status="queued")] == [free]
    assert Video.objects.get(pk=free.pk).latest_job.status == "queued"
    assert all(words in page for words in ("Reprocessing 1 video.", "Left out “day.mp4”", f"Left out “{busy.name}”"))


def test_retrying_a_failed_blur_blurs(signed_in, researcher):
    video = factories.make_video(researcher, footage="real", blur_strength=1)
    signed_in.post(f"/library/{video.pk}/privacy/", {"do": "blur", "strength": 5})
    Job.objects.filter(status="queued").update(status="failed", error="It failed.")
    signed_in.post(f"/library/{video.pk}/retry/")
    assert Job.objects.get(status="queued").arguments["blur_again"] == 5
