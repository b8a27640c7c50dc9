"""Blind first: nothing gives an alarm away before the lock, and no blind answer changes after it."""

import re

import pytest
from django.core.exceptions import ValidationError

from evaluation.raters.participation import confirm_stage
from tests import factories
from tests.evaluation.answering import finish
from tests.factories import answer


@pytest.fixture
def rater(client, researcher):
    """A rater of one clip, who has answered nothing and is signed in to `client`."""
    video = factories.make_video(researcher, "reaches_tube.mp4", collision="alarm")
    rater = factories.make_rater(factories.make_study(researcher, [video], protocol="blind_first"))
    client.force_login(rater.user)
    return rater


def lock(rater):
    clean = rater.steps.get(stage="clean")
    finish(clean)
    answer(clean, collision_onset=3.9)
    confirm_stage(rater, "lock")


@pytest.mark.parametrize(
    ("address", "status_before"),
    [
        ("/rate/{study}/overlay/", 302),
        ("/rate/{study}/overlay_intro/practice.mp4", 404),
        ("/rate/steps/{step}/video.mp4", 404),
        ("/api/v1/ratings/sheet/{step}/", 403),
    ],
)
def test_what_shows_an_alarm_opens_only_after_the_lock(client, rater, address, status_before):
    url = address.format(study=rater.study_id, step=rater.steps.get(stage="overlay").pk)
    assert client.get(url).status_code == status_before
    lock(rater)
    assert client.get(url).status_code == 200


def test_the_blind_page_names_no_video_run_or_alarm(client, rater):
    overlay = rater.steps.get(stage="overlay")
    run = overlay.clip.run
    page = client.get(f"/rate/{rater.study_id}/clean/").text
    assert str(rater.steps.get(stage="clean").pk) in page
    assert not re.search(f"reaches_tube|{run.video_id}|{run.pk}|{overlay.pk}|missed", page)


def test_the_blind_video_has_no_overlay(client, rater):
    clean = rater.steps.get(stage="clean")
    assert client.get(f"/rate/steps/{clean.pk}/video.mp4").getvalue() == b"bytes of clean.mp4"


def test_an_alarm_cannot_be_rated_before_the_lock(rater):
    with pytest.raises(ValidationError, match="Finish the first part"):
        answer(rater.steps.get(stage="overlay"), collision_reason="missed")


def test_the_lock_needs_every_blind_clip_finished(rater):
    with pytest.raises(ValidationError, match="not finished"):
        confirm_stage(rater, "lock")


def test_a_blind_answer_cannot_change_after_the_lock(rater):
    lock(rater)
    with pytest.raises(ValidationError, match="locked"):
        answer(rater.steps.get(stage="clean"), collision_seen="no")
