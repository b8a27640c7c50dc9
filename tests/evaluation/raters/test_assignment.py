"""Which clips a rater is assigned, and in which order."""

from collections import Counter
from functools import partial

import pytest
from django.core.exceptions import ValidationError

from evaluation.raters.assignment import give_consent
from evaluation.raters.clip_counts import clip_counts
from evaluation.raters.invitations import invite_rater
from evaluation.raters.participation import confirm_stage, withdraw
from tests import factories
from tests.evaluation.answering import finish
from tests.evaluation.races import all_at_once
from tests.factories import answer

SHARINGS = pytest.mark.parametrize(("clips", "per_clip", "raters"), [(12, 3, 5), (7, 2, 7), (10, 4, 4), (9, 5, 6)])


def order_of(rater, stage="overlay"):
    """The rater's showings, each as its clip's number and whether it is a repeat."""
    return list(rater.steps.filter(stage=stage).values_list("clip__number", "is_repeat"))


@pytest.fixture
def shared_study(researcher, clips, per_clip, raters):
    return factories.make_study(researcher, clips, raters_per_clip=per_clip, expected_raters=raters, repeats=1)


@pytest.fixture
def orders(shared_study, raters):
    """The orders of all the expected raters."""
    return [order_of(factories.make_rater(shared_study)) for _ in range(raters)]


@SHARINGS
def test_the_clips_are_shared_exactly_and_evenly(orders, clips, per_clip):
    raters_by_clip = Counter(clip for order in orders for clip, is_repeat in order if not is_repeat)
    assert raters_by_clip == dict.fromkeys(range(1, clips + 1), per_clip)
    assert max(map(len, orders)) - min(map(len, orders)) <= 1


@SHARINGS
def test_no_two_raters_have_the_same_order(orders, raters):
    assert len(set(map(tuple, orders))) == raters


@SHARINGS
def test_a_repeat_is_kept_apart_from_its_first_showing(orders):
    for order in orders:
        (repeated,) = (clip for clip, is_repeat in order if is_repeat)
        assert order.index((repeated, True)) - order.index((repeated, False)) > (len(order) - 2) // 3


@SHARINGS
def test_a_further_rater_gets_clips_only_once_another_withdraws(researcher, shared_study, orders):
    with pytest.raises(ValidationError, match="all the raters"):
        factories.make_rater(shared_study)
    withdraw(by=researcher, participant=shared_study.participants.first())
    assert len(order_of(factories.make_rater(shared_study))) == len(orders[0])


def test_the_studys_seed_fixes_a_raters_clips_and_orders(researcher):
    study = factories.make_study(
        researcher, 10, protocol="blind_first", raters_per_clip=2, expected_raters=3, repeats=1, seed=7
    )
    rater = factories.make_rater(study)
    assert [clip for clip, _ in order_of(rater, "clean")] == [1, 5, 8, 2, 7, 8, 6, 4]
    assert [clip for clip, _ in order_of(rater, "overlay")] == [8, 6, 7, 2, 5, 4, 1, 8]


@pytest.mark.parametrize("protocol", ["overlay_only", "blind_first"])
def test_a_drop_outs_half_answered_clip_goes_to_the_next_rater(researcher, protocol):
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


def test_a_clip_that_plays_for_nobody_is_assigned_twice_and_no_more(researcher):
    study = factories.make_study(researcher, 1, raters_per_clip=1, expected_raters=1)
    for _ in range(2):
        answer(factories.make_rater(study).steps.get(stage="overlay"), will_not_play=True)
    with pytest.raises(ValidationError, match="all the raters it needs"):
        factories.make_rater(study)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_raters_who_consent_at_the_same_moment_share_the_clips_exactly(researcher):
    study = factories.make_study(researcher, 6, raters_per_clip=3, expected_raters=9)
    all_at_once([partial(give_consent, invite_rater(by=researcher, study=study)) for _ in range(9)])
    assert [count.raters for count in clip_counts(study)] == [3] * 6
