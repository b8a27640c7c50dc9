"""A researcher may reword anything and add items. The paper's items keep their meaning, since reports rest on them."""

from typing import Any

import pydantic
from django.core.exceptions import ValidationError

from processing.formats.validation import problems_in
from processing.vision.alarms.events import EVENTS, Event

from ..paper_questionnaire import PAPER_QUESTIONNAIRE, built_in_questions
from .question_kinds import QUESTION_KINDS
from .questionnaire import Question, Questionnaire

OPEN_PARTS = ("about", "realism", "events", "alarms", "system")  # to which a researcher may add items
BUILT_IN_KEYS = {question.key for question in built_in_questions(list(EVENTS.values()))}
KEYED_TEXTS = ("headings", "orientation", "withdrawal")  # the fields of a Questionnaire that map fixed keys to words


def is_built_in(question: Question) -> bool:
    """Whether it is one of the paper's items or an optional event's, and not one that a researcher added."""
    return question.key in BUILT_IN_KEYS


def has_fixed_choices(question: Question) -> bool:
    """Whether its options can only be reworded, because the report relies on their keys."""
    return is_built_in(question) and question.part != "about"


def checked_questionnaire(values: object, *, events: list[Event]) -> dict[str, Any]:
    """Returns the values as a study stores them, if they can replace a questionnaire that asks about these events.

    Refuses malformed values, a built-in item that is missing or changed in more than its words, and an added item of a
    sort that the report could not sum up.
    """
    try:
        questionnaire = Questionnaire.model_validate(values)
    except pydantic.ValidationError as error:
        raise ValidationError([f"{problem}." for problem in problems_in(error)]) from error
    _check_keys(questionnaire)
    _check_built_in_questions(questionnaire, events)
    for question in questionnaire.questions:
        _check_question(question)
    return questionnaire.model_dump(mode="json")


def _check_keys(questionnaire: Questionnaire) -> None:
    """Refuses a question's key that is used twice, and keyed texts with a key too many or too few."""
    if len(questionnaire.by_key) < len(questionnaire.questions):
        raise ValidationError("Two questions have the same key.")
    for name in KEYED_TEXTS:
        keys = getattr(PAPER_QUESTIONNAIRE, name).keys()
        if getattr(questionnaire, name).keys() != keys:
            raise ValidationError(f"The {name} must have these keys: {', '.join(keys)}.")


def _check_built_in_questions(questionnaire: Questionnaire, events: list[Event]) -> None:
    """Refuses a built-in item that is missing or changed in more than its words."""
    for original in built_in_questions([*events, *questionnaire.events]):
        reworded = questionnaire.by_key.get(original.key)
        if reworded is None or _structure(reworded) != _structure(original):
            raise ValidationError(f"“{original.label}” can be reworded, but not removed or given other options.")


def _check_question(question: Question) -> None:
    """Refuses an added item that is not a plain one, and a choice without two different options."""
    is_plain = question.kind.is_addable and question.part in OPEN_PARTS and not question.follows
    if not (is_built_in(question) or is_plain):
        *others, last = (kind.name for kind in QUESTION_KINDS.values() if kind.is_addable)
        raise ValidationError(f"“{question.label}” must be a plain {', '.join(others)} or {last} item.")
    keys = [key for key, _ in question.choices]
    if question.kind.has_choices and (len(keys) < 2 or len(set(keys)) < len(keys)):
        raise ValidationError(f"“{question.label}” needs at least two different options.")


def _structure(question: Question) -> tuple[object, ...]:
    """All that rewording must leave as it is."""
    choices = list(dict(question.choices)) if has_fixed_choices(question) else None
    return question.part, question.kind, question.follows, question.follows_answers, choices
