"""The flags that point at careless answers."""

import pytest

from evaluation.models import Step
from evaluation.raters.progress import flags_of, with_progress
from evaluation.rating.answers import save_answer
from tests import factories
from tests.evaluation.answering import finish_all
from tests.factories import answer


def test_a_clip_is_one_clip_however_often_it_is_shown(researcher):
    rater = factories.make_rater(factories.make_study(researcher, 4, protocol="blind_first", repeats=1))
    finish_all(rater, watched=0.1, seconds=1)
    assert flags_of([rater]) == {1: ["4 unwatched", "4 rushed"]}


@pytest.mark.slow
@pytest.mark.parametrize(("clips", "flags"), [(6, []), (10, ["straight-lined"])])
def test_straight_lining_needs_ten_different_clips(researcher, clips, flags):
    rater = factories.make_rater(factories.make_study(researcher, clips, protocol="blind_first"))
    finish_all(rater)
    assert flags_of([rater]) == {1: flags}


@pytest.mark.slow
def test_flags_point_at_careless_answers_and_drop_none(researcher):
    study = factories.make_study(researcher, 10)
    for rating, watched, seconds in [(4, 0.1, 2), (5, 1, 20)]:
        rater = factories.make_rater(study)
        for step in rater.steps.filter(stage="overlay"):
            answer(step, visual_tone=4, background=4, behaviour=4, plausibility=4, collision_alarm=4)
            save_answer(
                by=rater.user, step=step.pk, question="agitation_alarm", value=rating, watched=watched, seconds=seconds
            )
    assert flags_of(list(with_progress(study))) == {1: ["10 unwatched", "10 rushed", "straight-lined"], 2: []}
    assert Step.objects.filter(is_complete=True).count() == 20


def test_a_clip_that_will_not_play_flags_no_one(step):
    rater = step.participant
    save_answer(by=rater.user, step=step.pk, question="will_not_play", value=True, watched=0, seconds=1)
    assert flags_of([rater]) == {1: []}
