"""Which videos are a study's clips, and which of their runs."""

import pytest
from django.core.exceptions import ValidationError

from evaluation.design import studies
from processing.library.describing import describe_videos
from tests import factories


def test_a_tuning_clip_cannot_be_in_a_test(researcher):
    with pytest.raises(ValidationError, match="tuning split"):
        factories.make_study(researcher, [factories.make_video(researcher, split="tuning")])


def test_a_tuning_clip_can_be_in_a_study_for_tuning(researcher):
    video = factories.make_video(researcher, split="tuning")
    assert factories.make_study(researcher, [video], purpose="tuning").clips.count() == 1


def test_a_clip_of_an_open_test_cannot_move_to_the_tuning_split(researcher, study):
    with pytest.raises(ValidationError, match="tuning"):
        describe_videos(by=researcher, changes={study.clips.first().run.video_id: {"split": "tuning"}})


def test_a_draft_previews_the_run_that_it_will_open_with(signed_in, researcher):
    video = factories.make_video(researcher)
    draft = studies.create_study(by=researcher, name="A draft", videos=[video.pk])
    newer = factories.make_run(video, collision="alarm")
    assert f"/runs/{newer.pk}/overlay/" in signed_in.get(f"/studies/{draft.pk}/preview/overlay/").text
    assert studies.open_study(by=researcher, study=draft).clips.get().run == newer


def test_an_open_study_keeps_its_run(researcher):
    video = factories.make_video(researcher)
    rated = video.latest_run
    study = factories.make_study(researcher, [video])
    factories.make_run(video)
    assert study.clips.get().run == rated


def test_a_copy_takes_the_newest_run(researcher):
    video = factories.make_video(researcher)
    study = factories.make_study(researcher, [video])
    newer = factories.make_run(video)
    assert studies.copy_study(by=researcher, study=study).clips.get().run == newer
