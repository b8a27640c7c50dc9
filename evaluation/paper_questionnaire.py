"""The items of the paper's Tables 6 and 7, in our own words. Every new study starts with them."""

from typing import Any

from .questionnaire import DISAGREEING, Part, Question, Questionnaire

REASONS = {
    "too_early": "It came too early",
    "too_late": "It came too late",
    "unnecessary": "It went off with no need",
    "missed": "It was needed but stayed silent",
}


def _statement(part: Part, key: str, label: str, text: str, hint: str = "") -> Question:
    return Question(key=key, part=part, kind="likert", label=label, text=text, hint=hint)


def _alarm(alarm: str, hint: str) -> list[Question]:
    text = f"The {alarm} alarm did the right thing in this clip."
    reason = Question(
        key=f"{alarm}_reason",
        part="alarms",
        kind="choice",
        label=f"{alarm.title()} alarm: reason",
        text="What was wrong with it?",
        choices=REASONS,
        follows=f"{alarm}_alarm",
        follows_answers=DISAGREEING,
    )
    return [_statement("alarms", f"{alarm}_alarm", f"{alarm.title()} alarm", text, hint), reason]


def _suggestion(part: Part, key: str, label: str, text: str) -> Question:
    return Question(key=key, part=part, kind="text", label=label, text=text)


PAPER_QUESTIONNAIRE = Questionnaire(
    scale=("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"),
    cannot_judge="Cannot judge",
    headings={
        "realism": "How real is the clip?",
        "alarms": "How did the alarms do?",
        "system": "The system as a whole",
    },
    questions=(
        _statement("realism", "visual_tone", "Visual tone", "The light and contrast look like a real ward's."),
        _statement("realism", "background", "Background setting", "The room and equipment look like a real ICU."),
        _statement("realism", "behaviour", "Patient behaviour", "The patient moves as a real patient would."),
        _statement("realism", "plausibility", "Clinical plausibility", "What happens here could happen on a ward."),
        *_alarm("collision", "Staying silent is right when no hand goes near the tube."),
        *_alarm("agitation", "Staying silent is right when the patient is calm."),
        _suggestion("alarms", "suggestion", "Clip suggestion", "What would improve this clip or its alarms?"),
        _statement("system", "usefulness", "Usefulness", "Alarms like these would help in patient care."),
        _statement("system", "reliability", "Reliability", "I could rely on these alarms on a ward."),
        _statement("system", "recommendation", "Recommendation", "I would suggest this system to colleagues."),
        _suggestion("system", "system_suggestion", "System suggestion", "What would improve the clips or the system?"),
    ),
)


def paper_questionnaire() -> dict[str, Any]:
    return PAPER_QUESTIONNAIRE.model_dump(mode="json")
