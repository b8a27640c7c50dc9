"""What a study asks, and which answers each question takes."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

CANNOT_JUDGE = "cannot_judge"
LIKERT = (1, 2, 3, 4, 5)
DISAGREEING = (1, 2)
LONGEST_TEXT = 5000  # characters
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")  # PostgreSQL refuses these

# The reasons for finding an alarm inappropriate that make sense when it went off, and when it did not.
REASONS_IF_FIRED = ("too_early", "too_late", "unnecessary")
REASONS_IF_SILENT = ("missed",)

Part = Literal["realism", "alarms", "system"]


class Question(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str
    part: Part
    kind: Literal["likert", "choice", "text"]
    label: str  # its short name in reports
    text: str
    hint: str = ""
    choices: dict[str, str] = {}
    # It is asked only when the question with this key has one of these answers.
    follows: str | None = None
    follows_answers: tuple[int | str, ...] = ()

    @property
    def is_required(self) -> bool:
        return self.kind in ("likert", "choice")

    def is_asked(self, answers: Mapping[str, Any]) -> bool:
        return self.follows is None or answers.get(self.follows) in self.follows_answers

    def accepts(self, value: object) -> bool:
        if self.kind == "likert":
            return value == CANNOT_JUDGE or (type(value) is int and value in LIKERT)
        if self.kind == "choice":
            return isinstance(value, str) and value in self.choices
        return isinstance(value, str) and len(value) <= LONGEST_TEXT and not UNSTORABLE.search(value)


class Questionnaire(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    scale: tuple[str, str, str, str, str]  # the words for 1 to 5
    cannot_judge: str
    headings: dict[Part, str]
    questions: tuple[Question, ...]

    @cached_property
    def by_key(self) -> dict[str, Question]:
        return {question.key: question for question in self.questions}

    def in_parts(self, *parts: Part) -> list[Question]:
        return [question for part in parts for question in self.questions if question.part == part]
