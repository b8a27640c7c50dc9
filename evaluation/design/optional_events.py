"""The events that a study asks about only if its researcher chooses."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError

from processing.vision.alarms.events import EVENTS, OPTIONAL_EVENTS

from ..paper_questionnaire import built_in_questions
from .questionnaire import Questionnaire, questions_about


def with_optional_events(questionnaire: Questionnaire, keys: Collection[str]) -> dict[str, Any]:
    """The values of a copy that asks about these optional events and no others. Refuses any other key.

    The questions that stay keep their words and their order.
    """
    if not set(keys) <= OPTIONAL_EVENTS.keys():
        raise ValidationError(f"The optional events are: {', '.join(OPTIONAL_EVENTS)}.")
    dropped = {name for key, event in OPTIONAL_EVENTS.items() if key not in keys for name in questions_about(event)}
    questions = [question for question in questionnaire.questions if question.key not in dropped]
    usual = built_in_questions(
        [event for event in EVENTS.values() if event in questionnaire.events or event.key in keys]
    )
    place = 0  # after the last of the usual questions so far
    for question in usual:
        present = [each.key for each in questions]
        if question.key in present:
            place = present.index(question.key) + 1
        elif question.key not in dropped:
            questions.insert(place, question)
            place += 1
    return questionnaire.model_copy(update={"questions": tuple(questions)}).model_dump(mode="json")
