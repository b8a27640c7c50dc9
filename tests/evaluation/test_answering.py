from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from evaluation.design import studies
from evaluation.models import Answer
from evaluation.rating.answers import save_answer
from tests import factories
from tests.factories import answer

REALISM = {"visual_tone": 4, "background": 4, "behaviour": "cannot_judge", "plausibility": 5}


@pytest.fixture
def step(researcher):
    study = factories.make_study(researcher, [factories.make_video(researcher, collision="alarm")])
    return factories.make_rater(study).steps.get(stage="overlay")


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
    answer(step, **REALISM, collision_alarm=2, agitation_alarm=3)
    step.refresh_from_db()
    assert not step.is_complete
    answer(step, collision_reason="too_late")
    step.refresh_from_db()
    assert step.is_complete


def test_a_closed_study_takes_no_answer_and_shows_no_video(step, researcher, client):
    client.force_login(step.participant.user)
    assert client.get(f"/rate/steps/{step.pk}/video.mp4").getvalue() == b"bytes of overlay.mp4"
    studies.close_study(by=researcher, study=step.participant.study)
    assert client.get(f"/rate/steps/{step.pk}/video.mp4").status_code == 404
    with pytest.raises(ValidationError, match="closed"):
        answer(step, visual_tone=4)


def test_no_one_answers_for_another(step, client):
    client.force_login(factories.make_rater(step.participant.study).user)
    body = {"step": step.pk, "question": "visual_tone", "value": 4}
    assert client.post("/api/v1/ratings/", body, "application/json").status_code == 404
    assert not Answer.objects.exists()
