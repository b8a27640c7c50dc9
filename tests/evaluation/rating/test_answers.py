"""Saving an answer, and which answers stand."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evaluation.models import Answer
from evaluation.rating.answers import save_answer, standing_answers
from processing.vision.alarms.events import PAPER_EVENTS
from tests import factories
from tests.factories import answer

REALISM = {"visual_tone": 4, "background": 4, "behaviour": "cannot_judge", "plausibility": 5}
POSSIBLE_SAVES = [
    *(("collision_alarm", value) for value in (1, 2, 4, "cannot_judge", None)),
    *(("collision_reason", value) for value in ("too_late", "unnecessary", None)),
    *(("will_not_play", value) for value in (True, None)),
    *(("visual_tone", value) for value in (3, None)),
]


def standing(step):
    return dict(standing_answers([step.participant.study]).values_list("question", "value"))


def moot(step):
    return set(step.answers.filter(is_moot=True).values_list("question", flat=True))


def save(step, question, value, *, seconds_ago, now=None):
    given_at = (now or timezone.now()) - timedelta(seconds=seconds_ago)
    save_answer(by=step.participant.user, step=step.pk, question=question, value=value, given_at=given_at)


def test_the_answer_given_last_stands_whichever_arrives_last(step):
    now = timezone.now()
    for value, seconds_ago in [(2, 30), (5, 10), (3, 20), (5, 10)]:
        given_at = now - timedelta(seconds=seconds_ago)
        save_answer(by=step.participant.user, step=step.pk, question="visual_tone", value=value, given_at=given_at)
    saved = Answer.objects.get()
    assert (saved.value, [revision.value for revision in saved.revisions.all()]) == (5, [2, 3, 5])


@pytest.mark.parametrize(
    "given",
    [
        *({"visual_tone": value} for value in (0, 6, "4", 4.5, True, [4])),
        {"usefulness": 4},
        {"collision_reason": "missed"},
        {"agitation_reason": "too_late"},
        {"suggestion": "a\x00b"},
        {"suggestion": "x" * 5001},
    ],
)
def test_an_impossible_answer_is_refused(step, given):
    with pytest.raises(ValidationError):
        answer(step, **given)
    assert not Answer.objects.exists()


def test_a_step_is_complete_only_with_a_reason_for_each_inappropriate_alarm(step):
    answer(step, **REALISM, **{f"{event.key}_alarm": 3 for event in PAPER_EVENTS} | {"collision_alarm": 2})
    step.refresh_from_db()
    assert not step.is_complete
    answer(step, collision_reason="too_late")
    step.refresh_from_db()
    assert step.is_complete


@pytest.mark.parametrize(("seconds", "stands"), [(6.4, True), (7, False)])
def test_a_moment_must_lie_within_the_steps_clip(researcher, seconds, stands):
    step = factories.make_rater(factories.make_study(researcher, 1, protocol="blind_first")).steps.get(stage="clean")
    with suppress(ValidationError):
        answer(step, collision_seen="yes", collision_onset=seconds)
    assert ("collision_onset" in standing(step)) == stands


@pytest.mark.parametrize("rating", [4, "cannot_judge", None])
def test_a_follow_up_is_moot_once_its_parent_no_longer_calls_for_it(step, rating):
    answer(step, collision_alarm=2, collision_reason="too_late")
    answer(step, collision_alarm=rating)
    assert moot(step) == {"collision_reason"}
    assert "collision_reason" not in standing(step)


def test_a_moot_follow_up_stands_again_once_its_parent_calls_for_it(step):
    answer(step, collision_alarm=2, collision_reason="too_late")
    answer(step, collision_alarm=4)
    answer(step, collision_alarm=1)
    assert standing(step) == {"collision_alarm": 1, "collision_reason": "too_late"}


def test_a_follow_up_that_arrives_before_its_parent_is_moot_until_that_arrives(step):
    save(step, "collision_reason", "too_late", seconds_ago=10)
    assert (moot(step), standing(step)) == ({"collision_reason"}, {})
    save(step, "collision_alarm", 2, seconds_ago=20)
    assert standing(step) == {"collision_alarm": 2, "collision_reason": "too_late"}


def test_a_follow_up_that_arrives_after_its_parent_has_changed_is_moot(step):
    save(step, "collision_alarm", 4, seconds_ago=10)
    save(step, "collision_alarm", 2, seconds_ago=30)
    save(step, "collision_reason", "too_late", seconds_ago=20)
    assert (moot(step), standing(step)) == ({"collision_reason"}, {"collision_alarm": 4})


def test_an_older_parent_that_arrives_late_makes_nothing_moot(step):
    answer(step, collision_alarm=2, collision_reason="too_late")
    save(step, "collision_alarm", 4, seconds_ago=30)
    assert standing(step) == {"collision_alarm": 2, "collision_reason": "too_late"}


def test_will_not_play_makes_the_rest_moot_and_completes_the_step(step):
    answer(step, visual_tone=4, will_not_play=True, background=3)
    step.refresh_from_db()
    assert (moot(step), standing(step)) == ({"visual_tone", "background"}, {"will_not_play": True})
    assert (step.is_complete, step.would_not_play) == (True, True)


def test_unticking_will_not_play_restores_what_stood_before(step):
    answer(step, collision_alarm=4, collision_reason="too_late", will_not_play=True)
    answer(step, will_not_play=None)
    step.refresh_from_db()
    assert (moot(step), standing(step)) == ({"collision_reason"}, {"collision_alarm": 4})
    assert (step.is_complete, step.would_not_play) == (False, False)


def test_will_not_play_leaves_the_raters_other_steps_alone(step):
    answer(step.participant.steps.get(stage="about"), age="option_1")
    answer(step, will_not_play=True)
    assert standing(step) == {"age": "option_1", "will_not_play": True}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])  # Each example is rolled back.
@given(saves=st.lists(st.tuples(st.sampled_from(POSSIBLE_SAVES), st.integers(0, 5)), min_size=3, max_size=8))
def test_after_any_saves_the_standing_answers_are_those_that_are_asked_and_not_cleared(step, saves):
    now = timezone.now()
    with transaction.atomic():
        for (question, value), seconds_ago in saves:
            save(step, question, value, seconds_ago=seconds_ago, now=now)
        found = standing(step)
        transaction.set_rollback(True)
    oldest_first = sorted(saves, key=lambda saved: -saved[1])
    latest = dict(given for given, _ in oldest_first)
    questions = step.participant.study.instrument.by_key
    assert found == {
        key: value for key, value in latest.items() if value is not None and questions[key].is_asked(latest)
    }
