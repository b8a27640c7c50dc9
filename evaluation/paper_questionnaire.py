"""The items of the paper's Tables 6, 7 and 8, in our own words. Every new study starts with them.

A released migration names this module, so it cannot move into `design`.
"""

from collections.abc import Sequence
from typing import Any

from processing.vision.alarms.events import PAPER_EVENTS, Event

from .design.consent import WITHDRAWAL
from .design.question_kinds import CANNOT_JUDGE
from .design.questionnaire import DISAGREEING, WILL_NOT_PLAY, Part, Question, Questionnaire, questions_about

REASONS = {
    "too_early": "It came too early",
    "too_late": "It came too late",
    "unnecessary": "It went off with no need",
    "missed": "It was needed but stayed silent",
}


def _statement(part: Part, key: str, label: str, text: str, hint: str = "") -> Question:
    """A Likert item."""
    return Question(key=key, part=part, kind="likert", label=label, text=text, hint=hint)


def _about_its_alarm(event: Event) -> list[Question]:
    """Whether the event's alarm did the right thing and, if the rater disagrees, why not."""
    keys = questions_about(event)
    rating = _statement(
        "alarms",
        keys.rating,
        label=f"{event.name} alarm",
        text=f"The {event.name.lower()} alarm did the right thing in this clip.",
        hint=f"Staying silent is right when {event.silence_is_right}.",
    )
    reason = Question(
        key=keys.reason,
        part="alarms",
        kind="choice",
        label=f"{event.name} alarm: reason",
        text="What was wrong with it?",
        choices=tuple(REASONS.items()),
        follows=keys.rating,
        follows_answers=DISAGREEING,
    )
    return [rating, reason]


def _demographic(key: str, label: str, text: str, *options: str) -> Question:
    """A choice about the rater, who may always prefer not to say."""
    choices = [(f"option_{number}", words) for number, words in enumerate(options, 1)]
    choices.append(("withheld", "Prefer not to say"))
    return Question(key=key, part="about", kind="choice", label=label, text=text, choices=tuple(choices))


def _whether_it_happened(event: Event) -> list[Question]:
    """Whether the rater saw the event and, if so, when it began."""
    keys = questions_about(event)
    seen = Question(
        key=keys.seen,
        part="events",
        kind="choice",
        label=f"{event.name} seen",
        text=event.question,
        choices=(("yes", "Yes"), ("no", "No"), (CANNOT_JUDGE, "Cannot judge")),
    )
    onset = Question(
        key=keys.onset,
        part="events",
        kind="moment",
        label=f"{event.name} onset",
        text="When did it begin?",
        hint="Tap at that moment, or pause there first.",
        follows=keys.seen,
        follows_answers=("yes",),
    )
    return [seen, onset]


def _suggestion(part: Part, key: str, label: str, text: str) -> Question:
    """A free-text item."""
    return Question(key=key, part=part, kind="text", label=label, text=text)


def built_in_questions(events: Sequence[Event]) -> tuple[Question, ...]:
    """The paper's items, for a study that asks about these events."""
    return (
        _demographic("age", "Age", "How old are you?", "20s", "30s", "40s", "50 or over"),
        _demographic("gender", "Gender", "What is your gender?", "Female", "Male", "Another"),
        _demographic(
            "experience",
            "Clinical experience",
            "How long have you worked as a nurse?",
            "Under 1 year",
            "1 to under 3 years",
            "3 to under 5 years",
            "5 years or more",
        ),
        _demographic(
            "exposure",
            "Exposure to synthetic videos",
            "How often do you see AI-generated videos?",
            "Never",
            "Occasionally",
            "Sometimes",
            "Often",
            "Very often",
        ),
        Question(
            key=WILL_NOT_PLAY, part="playback", kind="tick", label="Will not play", text="This clip will not play"
        ),
        _statement("realism", "visual_tone", "Visual tone", "The light and contrast look like a real ward's."),
        _statement("realism", "background", "Background setting", "The room and equipment look like a real ICU."),
        _statement("realism", "behaviour", "Patient behaviour", "The patient moves as a real patient would."),
        _statement("realism", "plausibility", "Clinical plausibility", "What happens here could happen on a ward."),
        *(question for event in events for question in _whether_it_happened(event)),
        *(question for event in events for question in _about_its_alarm(event)),
        _suggestion("alarms", "suggestion", "Clip suggestion", "What would improve this clip or its alarms?"),
        _statement("system", "usefulness", "Usefulness", "Alarms like these would help in patient care."),
        _statement("system", "reliability", "Reliability", "I could rely on these alarms on a ward."),
        _statement("system", "recommendation", "Recommendation", "I would suggest this system to colleagues."),
        _suggestion("system", "system_suggestion", "System suggestion", "What would improve the clips or the system?"),
    )


PAPER_QUESTIONNAIRE = Questionnaire(
    scale=("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"),
    cannot_judge="Cannot judge",
    orientation={
        "clean_intro": "In this first part you see each clip as it was filmed. Say how real it looks and what the "
        "patient does. There are no right answers: we want your own judgement.",
        "overlay_intro": "In this part the clips carry the system's alarms. Say whether each alarm did the right "
        "thing. Staying silent can be right, too.",
    },
    withdrawal=WITHDRAWAL,
    headings={
        "about": "About you",
        "events": "What happened?",
        "realism": "How real is the clip?",
        "alarms": "How did the alarms do?",
        "system": "The system as a whole",
    },
    questions=built_in_questions(PAPER_EVENTS),
)


def paper_questionnaire() -> dict[str, Any]:
    """The default of `Study.questionnaire`."""
    return PAPER_QUESTIONNAIRE.model_dump(mode="json")
