import pytest

from accounts.models import User
from evaluation.design import studies
from evaluation.models import Study
from evaluation.raters.invitations import invite_rater
from processing.models import Video
from tests import factories


def test_two_rejected_clips_are_removed_one_by_one_and_leave_no_gap(signed_in, researcher):
    videos = [factories.make_video(researcher) for _ in range(12)]
    draft = factories.make_draft(researcher, videos)
    Video.objects.filter(pk__in=[videos[0].pk, videos[5].pk]).update(screened="rejected")
    for video in (videos[0], videos[5]):
        signed_in.post(f"/studies/{draft.pk}/clips/", {"remove": video.pk})
    left = [video.pk for video in videos[1:5] + videos[6:]]
    assert list(draft.clips.values_list("number", "run__video")) == list(enumerate(left, 1))


def test_a_stale_add_keeps_a_colleagues_clip_and_doubles_none(signed_in, researcher):
    draft, (one, other) = factories.make_draft(researcher, 0), [factories.make_video(researcher) for _ in range(2)]
    for ticked in ([one.pk], [one.pk, other.pk]):
        signed_in.post(f"/studies/{draft.pk}/clips/", {"videos": ticked})
    assert list(draft.clips.values_list("run__video", flat=True)) == [one.pk, other.pk]


def test_a_study_with_an_unfit_video_is_not_created(signed_in, researcher):
    body = {"name": "A", "videos": [factories.make_video(researcher, screened="rejected").pk]}
    assert signed_in.post("/api/v1/studies/", body, "application/json").status_code == 400
    assert not Study.objects.exists()


@pytest.fixture
def demo(researcher):
    study = factories.make_study(researcher, [factories.make_video(researcher, is_demo=True) for _ in range(2)])
    Study.objects.filter(pk=study.pk).update(is_demo=True)
    factories.make_rater(study)
    invite_rater(by=researcher, study=study)
    return study


def test_deleting_the_demo_takes_its_videos_and_accounts(signed_in, researcher, demo):
    signed_in.post(f"/studies/{demo.pk}/join/")
    signed_in.post(f"/studies/{demo.pk}/delete/")
    assert (Video.objects.count(), list(User.objects.all())) == (0, [researcher])


def test_deleting_the_demo_leaves_a_video_that_another_study_uses(researcher, demo):
    used = demo.clips.first().run.video
    factories.make_draft(researcher, [used])
    studies.delete_study(by=researcher, study=demo)
    assert list(Video.objects.all()) == [used]


def test_a_demo_can_be_added_beside_other_studies(signed_in, researcher):
    factories.make_draft(researcher)
    assert "Add a demo study" in signed_in.get("/").text
