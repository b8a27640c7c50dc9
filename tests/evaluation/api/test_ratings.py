"""Saving and listing answers through the API."""

from datetime import timedelta

import pytest
from django.utils import timezone

from evaluation.models import Answer
from tests import factories
from tests.factories import answer


def test_no_one_answers_for_another(step, client):
    client.force_login(factories.make_rater(step.participant.study).user)
    body = {"step": step.pk, "question": "visual_tone", "value": 4}
    assert client.post("/api/v1/ratings/", body, "application/json").status_code == 404
    assert not Answer.objects.exists()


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


@pytest.mark.parametrize(
    ("slept_seconds", "clock_error_seconds", "is_believed"),
    [(60, 0, True), (0.5, 0, False), (60, 600, False)],
    ids=["after sleep", "without sleep", "with a wrong clock"],
)
def test_a_devices_clock_dates_an_answer_only_if_it_is_right_and_has_slept(
    client, step, slept_seconds, clock_error_seconds, is_believed
):
    now = timezone.now()
    by_timer = now - timedelta(minutes=5)
    by_clock = by_timer + timedelta(seconds=slept_seconds)
    clock = {"given_at": by_clock.isoformat(), "sent_at": (now + timedelta(seconds=clock_error_seconds)).isoformat()}
    body = {"step": step.pk, "question": "visual_tone", "value": 4, "given_at": by_timer.isoformat()}
    client.force_login(step.participant.user)
    client.post("/api/v1/ratings/", body | {"device_clock": clock}, "application/json")
    assert Answer.objects.get().given_at == (by_clock if is_believed else by_timer)
