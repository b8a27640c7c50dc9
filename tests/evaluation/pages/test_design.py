"""The pages for a study's clips and settings."""

from evaluation.design import studies
from evaluation.models import Study
from processing.models import Video
from tests import factories
from tests.forms import Form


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


def test_all_clips_are_removed_at_once(signed_in, draft):
    signed_in.post(f"/studies/{draft.pk}/clips/", {"remove": "all"})
    assert not draft.clips.exists()


def test_a_draft_says_when_its_clips_have_different_profiles(signed_in, researcher):
    videos = [factories.make_video(researcher, profile=profile).pk for profile in ("paper", "stable", "stable")]
    draft = studies.create_study(by=researcher, name="A draft", videos=videos)
    assert "different profiles: paper, stable." in signed_in.get(f"/studies/{draft.pk}/clips/").text


def test_a_spare_video_can_be_chosen_as_the_practice_clip(signed_in, researcher, draft):
    spare = factories.make_video(researcher)
    Form.at(signed_in, f"/studies/{draft.pk}/settings/", "practice_run_id").send(
        {"practice_run_id": spare.latest_run_id}
    )
    assert Study.objects.get().practice_run == spare.latest_run
