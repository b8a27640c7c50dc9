"""Simulated raters: each knows what was drawn, has a leniency of their own, and sometimes errs.

Every draw is seeded, so each demo gets the same answers. Reordering the draws would change them all.
"""

import random
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from evaluation.demo.ward.scene import Truth
from processing.vision.alarms.events import Event

from ..design.question_kinds import Summary
from ..design.questionnaire import questions_about
from ..design.stages import CONFIRMED_STAGES, questions_of
from ..models import Clip, Step, Study
from ..raters.assignment import give_consent
from ..raters.invitations import add_participant
from ..raters.participation import confirm_stage
from ..rating.answers import own_steps, save_answer

RATERS = 9
ERROR_RATE = 0.08  # how often one misjudges whether an event happened
LENIENCY_SD = 0.3  # Likert points, between raters
RATING_SD = 0.6  # Likert points, between one rater's ratings of the same thing
ONSET_SD = 0.2  # seconds


def simulate_raters(study: Study, truths: dict[UUID, Truth]) -> None:
    """Adds the simulated raters and takes each through the whole study. `truths` has what was drawn, by video."""
    rng = random.Random(study.seed)
    for number in range(1, RATERS + 1):
        participant = add_participant(study, name=f"Simulated rater {number}", is_simulated=True)
        give_consent(participant)
        rater = _SimulatedRater(number=number, leniency=rng.gauss(0, LENIENCY_SD), rng=rng)
        for step in own_steps(participant.user):
            if step.stage in CONFIRMED_STAGES:
                confirm_stage(participant, step.stage)
                continue
            answers = rater.answers(step, truths)
            for question in questions_of(study, step.stage):
                if question.key in answers:
                    save_answer(by=participant.user, step=step.pk, question=question.key, value=answers[question.key])


@dataclass(frozen=True)
class _SimulatedRater:
    """Makes up one rater's answers."""

    number: int
    leniency: float  # Likert points that it adds to every rating
    rng: random.Random  # shared by all the raters

    def answers(self, step: Step, truths: dict[UUID, Truth]) -> dict[str, Any]:
        """Answers for the step by their questions' keys, including some that its stage does not ask."""
        instrument = step.participant.study.instrument
        clip = step.clip
        clip_number = clip.number if clip else 0
        answers: dict[str, Any] = {}
        for question in instrument.questions:
            if question.kind.summary is Summary.RATINGS:
                answers[question.key] = self._rating(_typical_rating(clip_number, question.key, 2.8, 4.6))
        if clip is None:
            for question in instrument.in_parts("about"):
                answers[question.key], _ = self.rng.choice(question.choices[:3])
            return answers
        # Seeded by rater and clip, so that the rater sees the same in both stages.
        perception = random.Random(f"{self.number}-{clip}")
        for event in instrument.events:
            is_mistaken = perception.random() < ERROR_RATE
            answers |= self._answers_about(event, clip, truths[clip.run.video_id], is_mistaken=is_mistaken)
        return answers

    def _answers_about(self, event: Event, clip: Clip, truth: Truth, *, is_mistaken: bool) -> dict[str, Any]:
        """Whether and when the rater saw the event, and how they therefore judge its alarm."""
        keys = questions_about(event)
        drawn_episodes = getattr(truth, event.key, [])  # The ward may never show this event.
        is_seen = bool(drawn_episodes) != is_mistaken
        answers: dict[str, Any] = {keys.seen: "yes" if is_seen else "no"}
        if is_seen and drawn_episodes:
            onset = drawn_episodes[0][0]
            answers[keys.onset] = round(onset + self.rng.gauss(0, ONSET_SD), 2)
        has_fired = bool(clip.run.episodes_of(event))
        if is_seen == has_fired:
            answers[keys.rating] = max(3, self._rating(_typical_rating(clip.number, event.key, 3.4, 5)))
        else:
            answers[keys.rating] = min(2, self._rating(1.5))
            answers[keys.reason] = "unnecessary" if has_fired else "missed"
        return answers

    def _rating(self, typical: float) -> int:
        """A rating from 1 to 5 near the typical one."""
        rating = round(self.rng.gauss(typical + self.leniency, RATING_SD))
        return min(5, max(1, rating))


def _typical_rating(clip_number: int, key: str, lowest: float, highest: float) -> float:
    """What this clip deserves on this item. It is the same for all raters, which is what makes them agree."""
    return random.Random(f"{clip_number}-{key}").uniform(lowest, highest)
