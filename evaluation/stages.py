"""The stages that a rater goes through, and what each one asks."""

from collections.abc import Mapping
from typing import Any

from .models import Step, Study
from .questionnaire import Part, Question

Stage = Step.Stage
CLIP_STAGES = (Stage.OVERLAY,)


def stages_of(study: Study) -> dict[str, tuple[Part, ...]]:
    """In order, each with the parts of the questionnaire that it asks."""
    return {Stage.OVERLAY: ("realism", "alarms"), Stage.SYSTEM: ("system",)}


def questions_of(study: Study, stage: str) -> list[Question]:
    return study.asks.in_parts(*stages_of(study)[stage])


def is_complete(questions: list[Question], answers: Mapping[str, Any]) -> bool:
    needed = (question for question in questions if question.is_required and question.is_asked(answers))
    return all(answers.get(question.key) is not None for question in needed)
