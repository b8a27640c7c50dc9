"""The demo's simulated raters."""

from types import SimpleNamespace

import pytest

from evaluation.demo.simulation import simulate_raters
from evaluation.models import Answer, Step
from tests import factories


@pytest.mark.slow
def test_simulated_raters_finish_the_study_with_the_answers_of_their_seed(researcher):
    video = factories.make_video(researcher, collision="alarm")
    study = factories.make_study(researcher, [video], protocol="blind_first")
    simulate_raters(study, {video.pk: SimpleNamespace(collision=[(3.0, 5.0)], agitation=[])})

    def values(question):
        answers = Answer.objects.filter(question=question).order_by("step__participant__number")
        return list(answers.values_list("value", flat=True))

    assert not Step.objects.filter(is_complete=False).exists()
    assert values("collision_alarm") == [4, 5, 5, 4, 4, 5, 5, 4, 4]
    assert values("collision_onset") == [3.02, 2.83, 2.86, 3.4, 2.99, 2.71, 2.89, 3.09, 2.96]
