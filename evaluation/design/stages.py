"""The stages that a rater goes through, and what each one asks."""

from ..models import Participant, Step, Study
from .questionnaire import Part, Question

Stage = Step.Stage
CLIP_STAGES = (Stage.CLEAN, Stage.OVERLAY)  # They have a step for each clip. Any other stage is one step.
PRACTICE_FOR: dict[str, str] = {Stage.CLEAN_INTRO: Stage.CLEAN, Stage.OVERLAY_INTRO: Stage.OVERLAY}
CONFIRMED_STAGES = (*PRACTICE_FOR, Stage.LOCK)  # They end with a button, not with answers.
BLIND_STAGES = (
    Stage.CLEAN_INTRO,
    Stage.CLEAN,
    Stage.LOCK,
)  # They are over once the rater has locked the blind answers.
SECONDS_A_QUESTION = 4
SECONDS_TO_READ = 30  # in a step that has no clip


def stages_of(study: Study) -> dict[str, tuple[Part, ...]]:
    """The study's stages in order, each with the parts of the questionnaire that it asks."""
    if study.is_blind_first:
        middle: dict[str, tuple[Part, ...]] = {
            Stage.CLEAN_INTRO: (),
            Stage.CLEAN: ("playback", "realism", "events"),
            Stage.LOCK: (),
            Stage.OVERLAY_INTRO: (),
            Stage.OVERLAY: ("playback", "alarms"),
        }
    else:
        middle = {Stage.OVERLAY_INTRO: (), Stage.OVERLAY: ("playback", "realism", "alarms")}
    return {Stage.ABOUT: ("about",), **middle, Stage.SYSTEM: ("system",)}


def is_reachable(participant: Participant, stage: str) -> bool:
    """Whether the protocol lets the rater into this stage now.

    Blind first allows nothing that shows an alarm before the lock, and no blind answer after it.
    """
    if not participant.study.is_blind_first or stage == Stage.ABOUT:
        return True
    if participant.locked_at is None:
        return stage in BLIND_STAGES
    return stage not in BLIND_STAGES


def questions_of(study: Study, stage: str) -> list[Question]:
    """The questions that each step of this stage has, in order."""
    return study.instrument.in_parts(*stages_of(study)[stage])


def step_seconds(study: Study, stage: str, *, clip_seconds: float) -> float:
    """A guess at one step's time: one viewing, and a few seconds for each question that everyone is asked."""
    asked = sum(question.kind.is_required and not question.follows for question in questions_of(study, stage))
    seconds_looking = clip_seconds if stage in CLIP_STAGES else SECONDS_TO_READ
    return seconds_looking + SECONDS_A_QUESTION * asked
