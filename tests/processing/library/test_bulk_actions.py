import pytest
from django.db import connection

from processing.models import Job, Video
from processing.runs.profiles import save_profile
from processing.storage.bulk import write_in_turns
from tests import factories
from tests.forms import Form


def make_recording(owner, footage="real", clips=2):
    recording = factories.make_video(owner, "day.mp4", footage=footage, is_recording=True)
    Video.objects.filter(pk=recording.pk).update(original="", latest_run=None)
    signed = {"signed_off_by": owner}
    return recording, [factories.make_video(owner, footage=footage, source=recording, **signed) for _ in range(clips)]


@pytest.mark.django_db(transaction=True)
def test_every_item_is_written_once_in_transactions_that_commit_in_between():
    batches, commits = [], []

    def write(batch):
        assert len(commits) == len(batches)
        batches.append(batch)
        connection.on_commit(lambda: commits.append(batch))

    write_in_turns(range(100), write)
    assert len(batches) > 1
    assert [item for batch in commits for item in batch] == list(range(100))


def test_a_real_recording_and_a_busy_video_stop_no_other_from_being_reprocessed(signed_in, researcher):
    _, (busy, free) = make_recording(researcher)
    Job.objects.filter(video=busy).update(status="running")
    page = signed_in.post("/library/reprocess/", {"everything": "on", "profile": "paper"}, follow=True).text
    assert [job.video for job in Job.objects.filter(status="queued")] == [free]
    assert Video.objects.get(pk=free.pk).latest_job.status == "queued"
    assert all(words in page for words in ("Reprocessing 1 video.", "Left out “day.mp4”", f"Left out “{busy.name}”"))


@pytest.mark.parametrize(("footage", "left"), [("real", 0), ("blurred", 0), ("synthetic", 2)])
def test_the_clips_of_a_real_recording_are_deleted_with_it(signed_in, researcher, footage, left):
    recording, _ = make_recording(researcher, footage)
    assert "its 2 clips?" in signed_in.get(f"/library/{recording.pk}/").text
    signed_in.delete(f"/api/v1/videos/{recording.pk}/")
    assert Video.objects.count() == left


def test_a_real_recording_stays_whole_while_a_study_uses_one_of_its_clips(signed_in, researcher):
    recording, clips = make_recording(researcher)
    factories.make_study(researcher, clips[:1])
    assert "a study uses one of its clips" in signed_in.delete(f"/api/v1/videos/{recording.pk}/").json()["detail"]
    assert Video.objects.count() == 3


def test_a_selection_is_deleted_only_when_confirmed_and_only_as_it_was_shown(signed_in, researcher, colleague):
    practice = factories.make_video(researcher)
    study = factories.make_study(researcher, 1, practice_run_id=practice.latest_run_id)
    factories.make_study(colleague, 1).researchers.add(researcher)
    free = [factories.make_video(researcher) for _ in range(6)]
    question = signed_in.post("/library/delete/", {"everything": "on"})
    assert "Delete 6 videos?" in question.text
    assert all(words in question.text for words in ("used in a study", "only the owner"))
    factories.make_video(researcher)
    Form(signed_in, question, "videos").send({"confirmed": ""})
    assert not Video.objects.filter(pk__in=[video.pk for video in free]).exists()
    assert (Video.objects.count(), study.clips.count()) == (4, 1)


def test_a_deleted_profile_is_gone_but_its_version_is_not_used_again(signed_in, researcher):
    profile = save_profile(by=researcher, name="Strict", values={"method": "paper"})
    signed_in.post(f"/profiles/{profile.pk}/delete/")
    assert signed_in.get("/api/v1/profiles/").json()["count"] == 0
    assert save_profile(by=researcher, name="Strict", values={"method": "paper"}).version == 2


def test_only_its_owner_deletes_a_profile(signed_in, researcher, colleague):
    url = f"/api/v1/profiles/{save_profile(by=researcher, name='Strict', values={'method': 'paper'}).pk}/"
    assert [client.delete(url).status_code for client in (colleague.client, signed_in)] == [404, 204]
