"""What a study asks, in which words, and when one question calls for another."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator, StringConstraints

from processing.vision.alarms.events import EVENTS, Event

from .question_kinds import QuestionKind, kind_named

WILL_NOT_PLAY = "will_not_play"  # the key of the tick that stands for all other answers about a clip
DISAGREEING = (1, 2)

# The reasons for finding an alarm inappropriate that make sense when it went off, and when it did not.
REASONS_IF_FIRED = ("too_early", "too_late", "unnecessary")
REASONS_IF_SILENT = ("missed",)

Part = Literal["about", "playback", "realism", "events", "alarms", "system"]
Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000, pattern=r"^[^\x00]*$")]
Kind = Annotated[QuestionKind, PlainValidator(kind_named), PlainSerializer(str, return_type=str)]  # stored as its key


class EventQuestions(NamedTuple):
    """The keys of the four questions about one event."""

    seen: str  # Did it happen?
    onset: str  # When?
    rating: str  # Did its alarm do the right thing?
    reason: str  # Why not?


def questions_about(event: Event) -> EventQuestions:
    """The keys that the event's questions have in every study."""
    return EventQuestions(f"{event.key}_seen", f"{event.key}_onset", f"{event.key}_alarm", f"{event.key}_reason")


class Question(BaseModel):
    """One item of a questionnaire."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    key: Key
    part: Part
    kind: Kind
    label: Words  # its short name in reports
    text: Words
    hint: Words | Literal[""] = ""
    choices: tuple[tuple[Key, Words], ...] = Field((), max_length=30)  # pairs, since a database may reorder a mapping
    # It is asked only when the question with this key has one of these answers.
    follows: Key | None = None
    follows_answers: tuple[int | str, ...] = ()

    def is_asked(self, answers: Mapping[str, Any]) -> bool:
        """Whether a step with these answers asks it. If not, it needs no answer, and one that it has is moot.

        A rater's page must know this while it is offline, so `isAsked` in static/js/rating/form.js mirrors it.
        """
        if answers.get(WILL_NOT_PLAY):
            return self.key == WILL_NOT_PLAY
        return self.follows is None or answers.get(self.follows) in self.follows_answers

    def lacks_answer(self, answers: Mapping[str, Any]) -> bool:
        """Whether it keeps a step with these answers from being complete."""
        return self.kind.is_required and self.is_asked(answers) and answers.get(self.key) is None


class Questionnaire(BaseModel):
    """A study's questions, with all the other words that its raters read around them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    scale: tuple[Words, Words, Words, Words, Words]  # for 1 to 5
    cannot_judge: Words
    headings: dict[Part, Words]
    orientation: dict[Literal["clean_intro", "overlay_intro"], Words]
    withdrawal: dict[str, Words]  # the consent form's last paragraph, by what the study does on withdrawal
    questions: tuple[Question, ...] = Field(max_length=200)

    @cached_property
    def by_key(self) -> dict[str, Question]:
        """Its questions, by their keys."""
        return {question.key: question for question in self.questions}

    @cached_property
    def events(self) -> list[Event]:
        """The events that it asks about, and that the study's report therefore scores."""
        return [event for event in EVENTS.values() if self.by_key.keys() & questions_about(event)]

    def in_parts(self, *parts: Part) -> list[Question]:
        """The questions of these parts, part by part."""
        return [question for part in parts for question in self.questions if question.part == part]

    def orientation_for(self, stage: str) -> str | None:
        """The text that introduces a practice stage. Other stages have none."""
        return next((words for key, words in self.orientation.items() if key == stage), None)
