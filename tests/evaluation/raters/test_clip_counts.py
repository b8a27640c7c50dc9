"""How many raters and ratings a clip has."""

from evaluation.raters.clip_counts import clip_counts
from tests.evaluation.answering import finish
from tests.factories import answer


def counts(step):
    (count,) = clip_counts(step.participant.study)
    return count.raters, count.ratings, count.would_not_play


def test_an_unfinished_step_is_a_rater_and_no_rating(step):
    answer(step, visual_tone=4)
    assert counts(step) == (1, 0, 0)


def test_a_finished_step_is_a_rating(step):
    finish(step)
    assert counts(step) == (1, 1, 0)


def test_a_clip_that_will_not_play_has_no_rating(step):
    answer(step, will_not_play=True)
    assert counts(step) == (0, 0, 1)
