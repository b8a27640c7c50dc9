"""What a study asks, and which answers each question takes."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

CANNOT_JUDGE = "cannot_judge"
WILL_NOT_PLAY = "will_not_play"
LIKERT = (1, 2, 3, 4, 5)
DISAGREEING = (1, 2)
LONGEST_TEXT = 5000  # characters
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")  # PostgreSQL refuses these

# The reasons for finding an alarm inappropriate that make sense when it went off, and when it did not.
REASONS_IF_FIRED = ("too_early", "too_late", "unnecessary")
REASONS_IF_SILENT = ("missed",)

Part = Literal["about", "playback", "realism", "events", "alarms", "system"]
Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000, pattern=r"^[^\x00]*$")]


class Question(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: Key
    part: Part
    kind: Literal["likert", "choice", "text", "moment", "tick"]
    label: Words  # its short name in reports
    text: Words
    hint: Words | Literal[""] = ""
    choices: tuple[tuple[Key, Words], ...] = Field((), max_length=30)  # pairs, since a database may reorder a mapping
    # It is asked only when the question with this key has one of these answers.
    follows: Key | None = None
    follows_answers: tuple[int | str, ...] = ()

    @property
    def is_required(self) -> bool:
        return self.kind in ("likert", "choice")

    def is_asked(self, answers: Mapping[str, Any]) -> bool:
        if answers.get(WILL_NOT_PLAY):
            return self.key == WILL_NOT_PLAY
        return self.follows is None or answers.get(self.follows) in self.follows_answers

    def accepts(self, value: Any, *, clip_seconds: float = 0) -> bool:
        match self.kind:
            case "likert":
                return value == CANNOT_JUDGE or (type(value) is int and value in LIKERT)
            case "choice":
                return any(value == key for key, _ in self.choices)
            case "moment":
                return type(value) in (int, float) and 0 <= value <= clip_seconds + 0.5
            case "tick":
                return value is True
        return isinstance(value, str) and len(value) <= LONGEST_TEXT and not UNSTORABLE.search(value)


class Questionnaire(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    scale: tuple[Words, Words, Words, Words, Words]  # for 1 to 5
    cannot_judge: Words
    headings: dict[Part, Words]
    orientation: dict[Literal["clean_intro", "overlay_intro"], Words]
    withdrawal: dict[str, Words]  # the consent form's last paragraph, by what the study does on withdrawal
    questions: tuple[Question, ...] = Field(max_length=200)

    @cached_property
    def by_key(self) -> dict[str, Question]:
        return {question.key: question for question in self.questions}

    def in_parts(self, *parts: Part) -> list[Question]:
        return [question for part in parts for question in self.questions if question.part == part]
