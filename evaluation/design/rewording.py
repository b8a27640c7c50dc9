"""A researcher may reword anything and add items. The paper's items keep their meaning, since reports rest on them."""

from typing import Any

import pydantic
from django.core.exceptions import ValidationError

from ..paper_questionnaire import PAPER_QUESTIONNAIRE
from .questionnaire import Question, Questionnaire

ADDABLE_KINDS = ("likert", "choice", "text")
OPEN_PARTS = ("about", "realism", "events", "alarms", "system")


def has_fixed_choices(question: Question) -> bool:
    return question.key in PAPER_QUESTIONNAIRE.by_key and question.part != "about"


def checked_questionnaire(values: object) -> dict[str, Any]:
    try:
        asks = Questionnaire.model_validate(values)
    except pydantic.ValidationError as error:
        problems = [f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}." for problem in error.errors()]
        raise ValidationError(problems) from error
    if len(asks.by_key) < len(asks.questions):
        raise ValidationError("Two questions have the same key.")
    for name in ("headings", "orientation", "withdrawal"):
        if getattr(asks, name).keys() != getattr(PAPER_QUESTIONNAIRE, name).keys():
            raise ValidationError(f"The {name} must have these keys: {', '.join(getattr(PAPER_QUESTIONNAIRE, name))}.")
    for original in PAPER_QUESTIONNAIRE.questions:
        if original.key not in asks.by_key or _structure(asks.by_key[original.key]) != _structure(original):
            raise ValidationError(f"“{original.label}” can be reworded, but not removed or given other options.")
    for question in asks.questions:
        is_added = question.key not in PAPER_QUESTIONNAIRE.by_key
        if is_added and (question.kind not in ADDABLE_KINDS or question.part not in OPEN_PARTS or question.follows):
            raise ValidationError(f"“{question.label}” must be a plain Likert, choice or text item.")
        if question.kind == "choice" and not 2 <= len(dict(question.choices)) == len(question.choices):
            raise ValidationError(f"“{question.label}” needs at least two different options.")
    return asks.model_dump(mode="json")


def _structure(question: Question) -> tuple[object, ...]:
    choices = list(dict(question.choices)) if has_fixed_choices(question) else None
    return question.part, question.kind, question.follows, question.follows_answers, choices
