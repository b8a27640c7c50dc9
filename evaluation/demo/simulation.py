"""Simulated raters: each knows what was drawn, has a leniency of her own, and sometimes errs."""

import random
from typing import Any
from uuid import UUID

from evaluation.demo.ward.scene import Truth

from ..design.question_kinds import Summary
from ..design.questionnaire import questions_about
from ..design.stages import CONFIRMED_STAGES, questions_of
from ..models import Step, Study
from ..raters.assignment import give_consent
from ..raters.invitations import add_participant
from ..raters.participation import confirm_stage
from ..rating.answers import own_steps, save_answer

RATERS = 9
ERROR_RATE = 0.08  # how often one misjudges whether an event happened


def simulate_raters(study: Study, truths: dict[UUID, Truth]) -> None:
    chance = random.Random(study.seed)
    for number in range(1, RATERS + 1):
        rater = add_participant(study, name=f"Simulated rater {number}", is_simulated=True)
        give_consent(rater)
        leniency = chance.gauss(0, 0.3)
        for step in own_steps(rater.user):
            if step.stage in CONFIRMED_STAGES:
                confirm_stage(rater, step.stage)
                continue
            truth = truths[step.clip.run.video_id] if step.clip else None
            answers = _answers(step, truth, leniency, chance, eye=random.Random(f"{number}-{step.clip}"))
            for question in questions_of(study, step.stage):
                if question.key in answers:
                    save_answer(by=rater.user, step=step.pk, question=question.key, value=answers[question.key])


def _answers(
    step: Step, truth: Truth | None, leniency: float, chance: random.Random, eye: random.Random
) -> dict[str, Any]:
    """`eye` is seeded by rater and clip, so that she sees the same in both stages."""

    def likert(centre: float) -> int:
        return min(5, max(1, round(chance.gauss(centre + leniency, 0.6))))

    number = step.clip.number if step.clip else 0
    answers: dict[str, Any] = {
        question.key: likert(random.Random(f"{number}-{question.key}").uniform(2.8, 4.6))
        for question in step.participant.study.instrument.questions
        if question.kind.summary is Summary.RATINGS
    }
    if step.clip is None or truth is None:
        about = step.participant.study.instrument.in_parts("about")
        return answers | {question.key: chance.choice(question.choices[:3])[0] for question in about}
    for event in step.participant.study.instrument.events:
        keys, drawn = questions_about(event), getattr(truth, event.key, [])  # The ward may never show this event.
        happened = bool(drawn) != (eye.random() < ERROR_RATE)
        answers[keys.seen] = "yes" if happened else "no"
        if happened and drawn:
            answers[keys.onset] = round(drawn[0][0] + chance.gauss(0, 0.2), 2)
        fired = bool(step.clip.run.episodes_of(event))
        if happened == fired:
            answers[keys.rating] = max(3, likert(random.Random(f"{number}-{event.key}").uniform(3.4, 5)))
        else:
            answers[keys.rating] = min(2, likert(1.5))
            answers[keys.reason] = "unnecessary" if fired else "missed"
    return answers
