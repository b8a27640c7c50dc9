"""The kinds of question. Each says which answers it takes, whether it needs one, and how a report sums them up.

A kind's inputs are the template `rating/kinds/<key>.html`. docs/architecture.md says how to add a kind.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

CANNOT_JUDGE = "cannot_judge"
LIKERT = (1, 2, 3, 4, 5)

Choices = Sequence[tuple[str, str]]  # a question's options, each as its key and its words


class Summary(Enum):
    """What a report makes of a question's answers."""

    RATINGS = auto()  # means and reliability. Only for answers on the scale LIKERT, since reports pool them.
    COUNTS = auto()  # how often each of its choices was picked
    QUOTES = auto()  # the answers themselves. They can identify a rater, so files hold them only on request.
    NONE = auto()  # They are only in the exported data.


class QuestionKind(ABC):
    """What all questions of one kind have in common."""

    key: str  # It is stored in questionnaires, so it never changes.
    summary = Summary.NONE
    answer_range = ""  # in a few words for the ethics packet, where it has no choices to list
    is_required = False  # A step is not complete while such a question is asked and has no answer.
    is_addable = False  # by a researcher, to a study's questionnaire
    has_choices = False  # which the researcher words
    is_numeric = False  # The page sends an input's value as a number, and a digit key picks the option of that value.
    is_about_time = False  # Its answers are moments in the clip.
    is_own_label = False  # Its input shows the question's text, so no heading need do so.
    is_asked_in_each_stage = False  # An export then gives it a column for each stage.

    def __str__(self) -> str:
        return self.key

    @property
    def name(self) -> str:
        """What a message calls it."""
        return self.key

    @property
    def template(self) -> str:
        """The template with its inputs."""
        return f"rating/kinds/{self.key}.html"

    @abstractmethod
    def accepts(self, value: Any, *, choices: Choices, clip_seconds: float) -> bool:
        """Whether this JSON value is a possible answer. `clip_seconds` is given only if it `is_about_time`."""

    def codes(self, *, choices: Choices, scale: Sequence[str]) -> str:
        """What its stored values mean, for the codebook. `scale` has the study's words for 1 to 5."""
        return ""


def _listed(codes: Sequence[tuple[object, str]]) -> str:
    return "; ".join(f"{code} = {meaning}" for code, meaning in codes)


class Likert(QuestionKind):
    """Agreement with a statement from 1 to 5, or "cannot judge"."""

    key = "likert"
    name = "Likert"
    summary = Summary.RATINGS
    answer_range = "1 to 5"
    is_numeric = True
    is_required = True
    is_addable = True

    def accepts(self, value: Any, *, choices: Choices, clip_seconds: float) -> bool:
        return value == CANNOT_JUDGE or (type(value) is int and value in LIKERT)  # True would equal 1.

    def codes(self, *, choices: Choices, scale: Sequence[str]) -> str:
        return _listed([*zip(LIKERT, scale, strict=True), (CANNOT_JUDGE, "missing")])


class Choice(QuestionKind):
    """One of the question's options."""

    key = "choice"
    summary = Summary.COUNTS
    is_required = True
    is_addable = True
    has_choices = True

    def accepts(self, value: Any, *, choices: Choices, clip_seconds: float) -> bool:
        return any(value == key for key, _ in choices)

    def codes(self, *, choices: Choices, scale: Sequence[str]) -> str:
        return _listed(choices)


class Text(QuestionKind):
    """The rater's own words."""

    key = "text"
    summary = Summary.QUOTES
    is_addable = True
    longest = 5000  # characters
    _unstorable = re.compile(r"[\x00\ud800-\udfff]")  # PostgreSQL refuses these.

    def accepts(self, value: Any, *, choices: Choices, clip_seconds: float) -> bool:
        return isinstance(value, str) and len(value) <= self.longest and not self._unstorable.search(value)


class Moment(QuestionKind):
    """Seconds into the clip."""

    key = "moment"
    is_about_time = True
    _overrun_seconds = 0.5  # A browser may take the clip to be a little longer.

    def accepts(self, value: Any, *, choices: Choices, clip_seconds: float) -> bool:
        return type(value) in (int, float) and 0 <= value <= clip_seconds + self._overrun_seconds

    def codes(self, *, choices: Choices, scale: Sequence[str]) -> str:
        return "seconds"


class Tick(QuestionKind):
    """A box to tick. Unticking it clears the answer."""

    key = "tick"
    is_own_label = True
    is_asked_in_each_stage = True

    def accepts(self, value: Any, *, choices: Choices, clip_seconds: float) -> bool:
        return value is True


QUESTION_KINDS = {kind.key: kind for kind in (Likert(), Choice(), Text(), Moment(), Tick())}


def kind_named(key: object) -> QuestionKind:
    """The kind with this key. Raises ValueError, which lists the keys, if there is none."""
    for kind in QUESTION_KINDS.values():
        if key in (kind.key, kind):
            return kind
    *others, last = map(repr, QUESTION_KINDS)
    raise ValueError(f"Input should be {', '.join(others)} or {last}")
