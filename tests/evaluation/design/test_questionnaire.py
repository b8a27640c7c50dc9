"""When a question is asked, and which events a questionnaire is about."""

import pytest

from evaluation.models import Study
from evaluation.paper_questionnaire import PAPER_QUESTIONNAIRE, built_in_questions, paper_questionnaire
from processing.vision.alarms.events import AGITATION, COLLISION


@pytest.mark.parametrize(
    ("key", "answers", "is_asked"),
    [
        ("visual_tone", {}, True),
        ("collision_reason", {}, False),
        ("collision_reason", {"collision_alarm": 1}, True),
        ("collision_reason", {"collision_alarm": 2}, True),
        ("collision_reason", {"collision_alarm": 3}, False),
        ("collision_reason", {"collision_alarm": "cannot_judge"}, False),
        ("collision_reason", {"agitation_alarm": 1}, False),
        ("collision_onset", {"collision_seen": "yes"}, True),
        ("collision_onset", {"collision_seen": "no"}, False),
        ("visual_tone", {"will_not_play": True}, False),
        ("visual_tone", {"will_not_play": None}, True),
        ("collision_reason", {"collision_alarm": 1, "will_not_play": True}, False),
        ("will_not_play", {"will_not_play": True}, True),
    ],
)
def test_a_steps_answers_decide_whether_a_question_is_asked(key, answers, is_asked):
    assert PAPER_QUESTIONNAIRE.by_key[key].is_asked(answers) == is_asked


def test_a_new_study_is_about_the_built_in_events():
    assert Study().instrument.events == [COLLISION, AGITATION]


def test_a_study_is_about_only_the_events_that_it_has_questions_for():
    questions = [question.model_dump(mode="json") for question in built_in_questions([AGITATION])]
    assert Study(questionnaire=paper_questionnaire() | {"questions": questions}).instrument.events == [AGITATION]
