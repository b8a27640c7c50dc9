"""A sign-off is deliberate, follows watching, and can be taken back."""

from types import SimpleNamespace

import pytest
from django.test import Client

from processing.library.privacy import sign_off
from processing.models import Job, Video
from tests import factories
from tests.forms import Form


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


def test_a_selection_is_played_one_by_one_and_none_is_signed_off_unseen(signed_in, researcher):
    videos = [factories.make_video(researcher, footage="real") for _ in range(3)]
    page = signed_in.post("/library/sign-off/", {"videos": [video.pk for video in videos[1:]]}, follow=True)
    assert (page.context["video"], page.context["page"].paginator.count) == (videos[1], 2)
    assert all(map(is_waiting, videos))


def test_a_clip_that_is_being_blurred_more_cannot_be_signed_off(signed_in, researcher):
    video = factories.make_video(researcher, footage="real")
    Job.objects.update(status="running")
    response = signed_in.post(f"/api/v1/videos/{video.pk}/sign-off/")
    assert response.status_code == 400
    assert "is being processed" in response.json()["detail"]


@pytest.fixture
def shared(researcher, colleague):
    """A signed-off clip of the researcher's, in a study that the colleague works on too."""
    video = factories.make_video(researcher, footage="real", signed_off_by=researcher)
    factories.make_draft(researcher, [video]).researchers.add(colleague)
    return video


def test_a_teammate_can_revoke_a_sign_off(colleague, shared):
    assert colleague.client.post(f"/library/{shared.pk}/privacy/", {"do": "revoke"}).status_code == 302
    assert is_waiting(shared)


def test_a_teammate_cannot_blur_a_clip_more(colleague, shared):
    Video.objects.update(signed_off_by=None)
    assert colleague.client.post(f"/library/{shared.pk}/privacy/", {"do": "blur", "strength": 8}).status_code == 403
    assert not Job.objects.filter(status="queued").exists()


@pytest.fixture
def revoked(signed_in, researcher):
    """An open study with a rater, whose clip and practice clip have then lost their sign-offs."""
    clip, practice = (factories.make_video(researcher, footage="real", signed_off_by=researcher) for _ in range(2))
    study = factories.make_study(researcher, [clip], practice_run_id=practice.latest_run_id)
    rater = factories.make_rater(study)
    nurse = Client()
    nurse.force_login(rater.user)
    clip_url = f"/rate/steps/{rater.steps.exclude(clip=None).get().pk}/video.mp4"
    signed_in.post(f"/library/{clip.pk}/privacy/", {"do": "revoke"})
    signed_in.delete(f"/api/v1/videos/{practice.pk}/sign-off/")
    return SimpleNamespace(study=study, clip=clip, clip_url=clip_url, nurse=nurse)


def test_the_api_revokes_a_sign_off(signed_in, researcher):
    video = factories.make_video(researcher, footage="real", signed_off_by=researcher)
    assert signed_in.delete(f"/api/v1/videos/{video.pk}/sign-off/").json()["awaits_sign_off"]


def test_revoking_withholds_a_clip_from_an_open_study(revoked):
    assert revoked.nurse.get(revoked.clip_url).status_code == 404


def test_revoking_withholds_a_practice_clip_from_an_open_study(revoked):
    response = revoked.nurse.get(f"/rate/{revoked.study.pk}/overlay_intro/practice.mp4")
    assert response.getvalue() != b"bytes of overlay.mp4"


def test_a_study_says_that_its_clips_need_a_new_sign_off(signed_in, revoked):
    assert "they need a new sign-off" in signed_in.get(f"/studies/{revoked.study.pk}/").text


def test_a_new_sign_off_gives_the_clip_back_to_raters(researcher, revoked):
    sign_off(by=researcher, video=revoked.clip, watched=1)
    response = revoked.nurse.get(revoked.clip_url)
    assert (response.status_code, response.getvalue()) == (200, b"bytes of overlay.mp4")
