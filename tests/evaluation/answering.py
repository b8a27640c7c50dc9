"""Answering a rater's steps in full."""

from evaluation.design.stages import questions_of
from evaluation.raters.participation import confirm_stage
from evaluation.rating.answers import save_answer


def finish(step, **pace):
    """Gives a 4 or the first option for every question that everyone is asked."""
    for question in questions_of(step.participant.study, step.stage):
        if question.kind.is_required and not question.follows:
            value = question.choices[0][0] if question.choices else 4
            save_answer(by=step.participant.user, step=step.pk, question=question.key, value=value, **pace)


def finish_all(rater, **pace):
    """Finishes or confirms each of the rater's steps in turn."""
    for step in rater.steps.all():
        finish(step, **pace)
        confirm_stage(rater, step.stage)
