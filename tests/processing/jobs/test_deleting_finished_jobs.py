"""A finished job is only a record of work. Nothing that must be kept depends on its row."""

import pytest

from processing.jobs.queue import claim
from processing.jobs.runner import work_through
from processing.models import Job, Run
from processing.runs.reprocessing import blur_more, reprocess_videos
from processing.storage.cleanup import clear_unreferenced_files
from tests import factories
from tests.processing.videos import files_in

from .workers import lose_the_worker


def delete_finished_jobs():
    Job.objects.exclude(status__in=Job.PENDING).delete()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_no_run_and_no_file_is_lost(queued_video, researcher, media):
    work_through(Job.objects.all())
    first = Run.objects.get()
    files = files_in(media)
    delete_finished_jobs()
    clear_unreferenced_files()
    queued_video.refresh_from_db()
    assert (queued_video.latest_job, queued_video.latest_run, files_in(media)) == (None, first, files)

    # Only a video with a retried job has its folders looked at.
    reprocess_videos(by=researcher, videos=[queued_video.pk])
    claim(Job.objects.all())
    lose_the_worker()
    work_through(Job.objects.all())
    clear_unreferenced_files()
    second, older = queued_video.runs.all()
    assert (older, second.result) == (first, first.result)
    added = {str(file) for file in (second.overlay, second.landmarks, second.timeline, second.scene)}
    assert files_in(media) == files | added


def test_the_video_still_shows_its_run(signed_in, researcher):
    video = factories.make_video(researcher, collision="alarm")
    delete_finished_jobs()
    assert signed_in.get(f"/api/v1/videos/{video.pk}/").json()["collision"] == "alarm"
    assert signed_in.get(f"/library/{video.pk}/").context["run"] == video.latest_run


def test_reprocessing_repeats_the_latest_runs_profile(researcher):
    video = factories.make_video(researcher, profile="paper")
    delete_finished_jobs()
    reprocess_videos(by=researcher, videos=[video.pk])
    arguments = Job.objects.get(status="queued").arguments
    assert (arguments["name"], arguments["values"]) == ("paper", {"method": "paper"})


def test_a_clip_can_still_be_blurred_more(researcher):
    video = factories.make_video(researcher, footage="real", blur_strength=1)
    delete_finished_jobs()
    blur_more(by=researcher, video=video, strength=5)
    assert Job.objects.get(status="queued").arguments["blur_again"] == 5
