import pytest
from django.core.exceptions import ValidationError

from processing.library.screening import screen_video
from tests import factories


def test_the_second_stage_cannot_come_first(researcher):
    with pytest.raises(ValidationError, match="not waiting for this stage"):
        screen_video(by=researcher, video=factories.make_video(researcher), stage=2, accept=True)


def test_a_rejection_needs_a_reason(researcher):
    with pytest.raises(ValidationError, match="Give a reason"):
        screen_video(by=researcher, video=factories.make_video(researcher), stage=1, accept=False)


def test_a_rejected_video_cannot_be_in_a_study(researcher):
    video = factories.make_video(researcher)
    screen_video(by=researcher, video=video, stage=1, accept=False, reason="Three arms")
    with pytest.raises(ValidationError, match="rejected"):
        factories.make_study(researcher, [video])


def test_the_rejection_rate_is_of_the_videos_whose_screening_is_over(signed_in, researcher):
    good, bad, waiting = (factories.make_video(researcher) for _ in range(3))
    for video in (good, bad, waiting):
        signed_in.post(f"/library/{video.pk}/screen/", {"stage": 1, "accept": ""})
    signed_in.post(f"/library/{good.pk}/screen/", {"stage": 2, "accept": ""})
    signed_in.post(f"/library/{bad.pk}/screen/", {"stage": 2, "other": "Three arms"})
    page = signed_in.get("/library/composition/").context
    assert (page["total"], page["screening"]["rejection_rate"]) == (2, 0.5)
    assert page["screening"]["reasons"] == [{"stage": 2, "reason": "Three arms", "n": 1}]


def test_composition_counts_no_recording_failed_upload_or_demo_clip(signed_in, researcher):
    factories.make_video(researcher)
    factories.make_video(researcher, is_demo=True)
    factories.make_video(researcher, is_recording=True)
    failed = factories.make_video(researcher)
    failed.latest_run.delete()
    failed.jobs.update(status="failed")
    shown = signed_in.get("/library/composition/").context
    assert (shown["total"], shown["screening"]["waiting"]) == (1, 1)
