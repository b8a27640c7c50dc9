"""What the Overview, the API and a draft count and show."""

import pytest
from django.core.exceptions import ValidationError

from evaluation.design import studies
from evaluation.design.stages import questions_of
from evaluation.raters.clip_counts import clip_counts
from evaluation.raters.participation import confirm_stage, withdraw
from evaluation.raters.progress import flags_of
from evaluation.rating.answers import save_answer
from tests import factories
from tests.factories import answer


def finish(step, **pace):
    """With a 4 or the first option for every question that everyone is asked."""
    for question in questions_of(step.participant.study, step.stage):
        if question.kind.is_required and not question.follows:
            value = question.choices[0][0] if question.choices else 4
            save_answer(by=step.participant.user, step=step.pk, question=question.key, value=value, **pace)


def finish_all(rater, **pace):
    for step in rater.steps.all():
        finish(step, **pace)
        confirm_stage(rater, step.stage)


def overview(client, study):
    return " ".join(client.get(f"/studies/{study.pk}/").text.split())


def test_a_clip_is_one_clip_however_often_it_is_shown(researcher):
    rater = factories.make_rater(factories.make_study(researcher, 4, protocol="blind_first", repeats=1))
    finish_all(rater, watched=0.1, seconds=1)
    assert flags_of([rater]) == {1: ["4 unwatched", "4 rushed"]}


@pytest.mark.parametrize(("clips", "flags"), [(6, []), (10, ["straight-lined"])])
def test_straight_lining_needs_ten_different_clips(researcher, clips, flags):
    rater = factories.make_rater(factories.make_study(researcher, clips, protocol="blind_first"))
    finish_all(rater)
    assert flags_of([rater]) == {1: flags}


def test_the_withdrawn_are_not_among_those_who_should_finish(signed_in, researcher):
    study = factories.make_study(researcher, 1)
    finish_all(factories.make_rater(study))
    withdraw(by=researcher, participant=factories.make_rater(study))
    assert "raters finished; 1 more withdrew</dt> <dd> 1 of 1 </dd>" in overview(signed_in, study)


def test_a_clip_that_will_not_play_is_named_and_flags_no_one(signed_in, researcher):
    study = factories.make_study(researcher, [factories.make_video(researcher, "broken.mp4")])
    rater = factories.make_rater(study)
    step = rater.steps.get(stage="overlay")
    save_answer(by=rater.user, step=step.pk, question="will_not_play", value=True, watched=0, seconds=1)
    assert flags_of([rater]) == {1: []}
    assert "broken.mp4 </a> </td> <td>for 1 rater</td>" in overview(signed_in, study)
    assert [count.ratings for count in clip_counts(study)] == [0]


@pytest.mark.parametrize("protocol", ["overlay_only", "blind_first"])
def test_a_drop_outs_half_answered_clip_goes_to_her_replacement(researcher, protocol):
    study = factories.make_study(
        researcher, 2, protocol=protocol, raters_per_clip=1, expected_raters=1, on_withdrawal="keep"
    )
    leaver = factories.make_rater(study)
    for step in leaver.steps.filter(stage="clean"):
        finish(step)
    confirm_stage(leaver, "lock")
    whole, half = leaver.steps.filter(stage="overlay")
    finish(whole)
    answer(half, collision_alarm=4)
    withdraw(by=researcher, participant=leaver)
    assert [step.clip for step in factories.make_rater(study).steps.filter(stage="overlay")] == [half.clip]


def test_the_overview_shows_the_ratings_per_clip(signed_in, researcher):
    study = factories.make_study(researcher, 3, raters_per_clip=2, expected_raters=2)
    finish(factories.make_rater(study).steps.get(stage="overlay", clip__number=2))
    page = overview(signed_in, study)
    assert '0&nbsp;of&nbsp;2 </th> <td>2</td> <td class="muted"> C01, C03 </td>' in page
    assert '1&nbsp;of&nbsp;2 </th> <td>1</td> <td class="muted"> C02 </td>' in page
    assert "3 clips are still short of raters" in page


@pytest.mark.parametrize(
    ("later", "standing"),
    [
        ({}, {"collision_alarm": 2, "collision_reason": "missed"}),
        ({"collision_alarm": 4}, {"collision_alarm": 4}),
        ({"collision_reason": None}, {"collision_alarm": 2}),
        ({"collision_alarm": None}, {}),
        ({"will_not_play": True}, {"will_not_play": True}),
    ],
)
def test_the_api_lists_no_answer_that_was_taken_back(signed_in, researcher, later, standing):
    step = factories.make_rater(factories.make_study(researcher, 1)).steps.get(stage="overlay")
    answer(step, collision_alarm=2, collision_reason="missed")
    answer(step, **later)
    assert {row["question"]: row["value"] for row in signed_in.get("/api/v1/ratings/").json()["results"]} == standing


def test_a_draft_previews_the_run_that_it_will_open_with(signed_in, researcher):
    video = factories.make_video(researcher)
    draft = studies.create_study(by=researcher, name="A draft", videos=[video.pk])
    newer = factories.make_run(video, collision="alarm")
    assert f"/runs/{newer.pk}/overlay/" in signed_in.get(f"/studies/{draft.pk}/preview/overlay/").text
    assert studies.open_study(by=researcher, study=draft).clips.get().run == newer


def test_an_open_study_keeps_its_run_and_its_copy_takes_the_newest(researcher):
    video = factories.make_video(researcher)
    study, rated = factories.make_study(researcher, [video]), video.latest_run
    newer = factories.make_run(video)
    assert study.clips.get().run == rated
    assert studies.copy_study(by=researcher, study=study).clips.get().run == newer


def test_a_draft_says_when_its_clips_have_different_profiles(signed_in, researcher):
    videos = [factories.make_video(researcher, profile=profile).pk for profile in ("paper", "stable", "stable")]
    draft = studies.create_study(by=researcher, name="A draft", videos=videos)
    assert "different profiles: paper, stable." in signed_in.get(f"/studies/{draft.pk}/clips/").text


def test_a_clip_that_plays_for_nobody_is_dealt_twice_and_no_more(researcher):
    study = factories.make_study(researcher, 1, raters_per_clip=1, expected_raters=1)
    for _ in range(2):
        answer(factories.make_rater(study).steps.get(stage="overlay"), will_not_play=True)
    with pytest.raises(ValidationError, match="all the raters it needs"):
        factories.make_rater(study)
