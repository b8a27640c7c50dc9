"""Each rater's leniency, and consistency on repeated clips."""

import pytest

from analytics.results.schema import Consistency
from analytics.results.study import current_report
from evaluation.design.question_kinds import CANNOT_JUDGE
from tests import factories
from tests.factories import answer


@pytest.fixture
def three_raters(researcher):
    """Their rows, after these answers about the first clip and the second."""
    study = factories.make_study(researcher)
    for answers_by_clip in [
        [{"visual_tone": 5, "collision_alarm": 3}, {"visual_tone": 4}],
        [{"visual_tone": 3, "collision_alarm": 5}, {"visual_tone": 3}],
        [{"visual_tone": 1}, {"visual_tone": CANNOT_JUDGE, "collision_alarm": 4}],
    ]:
        for step in factories.make_rater(study).steps.filter(stage="overlay"):
            answer(step, **answers_by_clip[step.clip.number - 1])
    return current_report(study).results.raters


def test_leniency_is_a_raters_mean_distance_above_the_others(three_raters):
    assert {row.rater: row.leniency["realism"] for row in three_raters} == {
        "R01": ((5 - 2) + (4 - 3)) / 2,
        "R02": ((3 - 3) + (3 - 4)) / 2,
        "R03": 1 - 4,
    }


def test_leniency_about_the_alarms_is_apart_and_needs_a_clip_shared_with_someone(three_raters):
    assert [row.leniency["alarms"] for row in three_raters] == [3 - 5, 5 - 3, None]


def test_cannot_judge_is_not_counted_among_a_raters_ratings(three_raters):
    assert [row.ratings for row in three_raters] == [3, 3, 2]


@pytest.fixture
def with_repeats(researcher):
    """The results after two raters gave every first showing a 4 and a 5. Only the first rated the two repeats."""
    study = factories.make_study(researcher, 4, repeats=2)
    raters = [factories.make_rater(study) for _ in range(2)]
    for rater in raters:
        for step in rater.steps.filter(stage="overlay", is_repeat=False):
            answer(step, visual_tone=4, collision_alarm=5)
    one, other = raters[0].steps.filter(stage="overlay", is_repeat=True)
    answer(one, visual_tone=4, collision_alarm=3)
    answer(other, visual_tone=1, collision_alarm=CANNOT_JUDGE)
    return current_report(study).results


def test_consistency_compares_the_ratings_that_both_showings_got(with_repeats):
    assert with_repeats.raters[0].repeats == Consistency(pairs=3, same=1 / 3, mean_gap=(0 + 2 + 3) / 3)


def test_a_rater_who_has_rated_no_repeat_has_no_consistency(with_repeats):
    assert with_repeats.raters[1].repeats == Consistency(pairs=0, same=None, mean_gap=None)


def test_a_second_showing_counts_towards_nothing_but_consistency(with_repeats):
    row = with_repeats.raters[0]
    assert (row.ratings, row.leniency) == (8, {"realism": 0, "alarms": 0})
    visual_tone = with_repeats.likert[0]
    assert (visual_tone.counts, visual_tone.mean) == ([0, 0, 0, 8, 0], 4)
