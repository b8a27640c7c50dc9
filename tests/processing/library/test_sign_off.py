"""A sign-off is deliberate, follows watching, and can be taken back."""

import pytest
from django.test import Client

from processing.jobs.runner import work_through
from processing.library.privacy import sign_off
from processing.models import Job, Video
from tests import factories
from tests.forms import Form
from tests.processing.library.test_library import upload
from tests.processing.library.test_privacy import sharpness


def is_waiting(video):
    return Video.objects.get(pk=video.pk).awaits_sign_off


@pytest.mark.parametrize(("watched", "is_signed"), [("", False), ("0.5", False), ("nan", False), ("0.99", True)])
def test_the_page_signs_off_only_what_was_played(signed_in, researcher, watched, is_signed):
    video = factories.make_video(researcher, footage="real")
    signed_in.post("/library/watch/", {"video": video.pk, "watched": watched, "footage": video.clean.name})
    assert is_waiting(video) != is_signed


def test_a_sign_off_is_refused_if_the_footage_has_changed_since_it_was_played(signed_in, researcher):
    video = factories.make_video(researcher, footage="real")
    stale = Form.at(signed_in, "/library/watch/", "watched")
    Video.objects.update(clean="another.mp4")
    assert "Watch it again" in stale.send({"watched": 1}).text
    assert is_waiting(video)


def test_a_teammate_can_revoke_but_not_blur(researcher, colleague):
    video = factories.make_video(researcher, footage="real", signed_off_by=researcher)
    factories.make_draft(researcher, [video]).researchers.add(colleague)
    presses = ({"do": "revoke"}, {"do": "blur", "strength": 8})
    assert [colleague.client.post(f"/library/{video.pk}/privacy/", given).status_code for given in presses] == [
        302,
        403,
    ]


def test_retrying_a_failed_blur_blurs(signed_in, researcher):
    video = factories.make_video(researcher, footage="real", blur_strength=1)
    signed_in.post(f"/library/{video.pk}/privacy/", {"do": "blur", "strength": 5})
    Job.objects.filter(status="queued").update(status="failed", error="It failed.")
    signed_in.post(f"/library/{video.pk}/retry/")
    assert Job.objects.get(status="queued").arguments["blur_again"] == 5


def test_a_selection_is_played_one_by_one_and_none_is_signed_off_unseen(signed_in, researcher):
    videos = [factories.make_video(researcher, footage="real") for _ in range(3)]
    page = signed_in.post("/library/sign-off/", {"videos": [video.pk for video in videos[1:]]}, follow=True)
    assert (page.context["video"], page.context["page"].paginator.count) == (videos[1], 2)
    assert all(map(is_waiting, videos))


def test_a_clip_that_is_being_blurred_more_cannot_be_signed_off(signed_in, researcher):
    video = factories.make_video(researcher, footage="real")
    Job.objects.update(status="running")
    assert signed_in.post(f"/api/v1/videos/{video.pk}/sign-off/").status_code == 400


def test_revoking_withholds_a_clip_and_a_practice_clip_from_an_open_study(signed_in, researcher):
    clip, practice = (factories.make_video(researcher, footage="real", signed_off_by=researcher) for _ in range(2))
    study = factories.make_study(researcher, [clip], practice_run_id=practice.latest_run_id)
    rater, nurse = factories.make_rater(study), Client()
    nurse.force_login(rater.user)
    url = f"/rate/steps/{rater.steps.exclude(clip=None).get().pk}/video.mp4"
    signed_in.post(f"/library/{clip.pk}/privacy/", {"do": "revoke"})
    assert signed_in.delete(f"/api/v1/videos/{practice.pk}/sign-off/").json()["awaits_sign_off"]
    assert nurse.get(url).status_code == 404
    assert nurse.get(f"/rate/{study.pk}/overlay_intro/practice.mp4").getvalue() != b"bytes of overlay.mp4"
    assert "they need a new sign-off" in signed_in.get(f"/studies/{study.pk}/").text
    sign_off(by=researcher, video=clip, watched=1)
    assert nurse.get(url).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_studys_run_gets_its_own_overlay_on_footage_that_is_blurred_anew(
    signed_in, researcher, reaching_clip, settings
):
    video = Video.objects.get(pk=upload(signed_in, reaching_clip, footage="real", blur_strength=1).json()["id"])
    work_through(Job.objects.all())
    sign_off(by=researcher, video=video, watched=1)
    study = factories.make_study(researcher, [video])
    rated = study.clips.get().run
    before = sharpness(settings.MEDIA_ROOT / str(rated.overlay))
    upload(signed_in, reaching_clip, footage="real", blur_strength=5, profile="paper")
    work_through(Job.objects.all())
    assert (study.clips.get().run, is_waiting(video)) == (rated, True)
    assert sharpness(settings.MEDIA_ROOT / str(study.clips.get().run.overlay)) < before
    assert not (settings.MEDIA_ROOT / str(rated.overlay)).exists()
