"""Saving one answer, and which answers count."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Expression, F, QuerySet
from django.db.models.functions import Coalesce, Greatest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from processing.vision.alarms.events import ALARM, EVENTS

from ..design.question_kinds import LIKERT, Summary
from ..design.questionnaire import REASONS_IF_FIRED, REASONS_IF_SILENT, WILL_NOT_PLAY, Question, questions_about
from ..design.stages import Stage, is_reachable, questions_of
from ..models import Answer, AnswerRevision, Step, Study


def own_steps(user: User) -> QuerySet[Step]:
    """The steps of this user as a rater, in every study from which they have not withdrawn."""
    steps = Step.objects.filter(participant__user=user, participant__withdrawn_at=None)
    return steps.select_related("participant__study")


def unfitting_choices(step: Step) -> dict[str, tuple[str, ...]]:
    """By question, the reasons that contradict what the alarm did in this step's clip."""
    if step.stage != Stage.OVERLAY or step.clip is None:
        return {}
    run = step.clip.run
    return {
        questions_about(event).reason: REASONS_IF_SILENT if run.verdict_on(event) == ALARM else REASONS_IF_FIRED
        for event in EVENTS.values()
    }


@transaction.atomic
def save_answer(
    *,
    by: User,
    step: UUID,
    question: str,
    value: Any,
    given_at: datetime | None = None,
    watched: float | None = None,
    seconds: float | None = None,
) -> Answer:
    """Saves a rater's answer to one question of one of their steps, and returns the answer that now stands.

    When this returns, the answer is committed. The answer given last wins, whichever arrives last: a tab that was
    offline cannot undo a newer one. None clears the answer. Refuses a closed study, a locked stage and an impossible
    answer, and raises Http404 for someone else's step.
    """
    held = get_object_or_404(own_steps(by).select_for_update(of=["participant"]), pk=step)
    if held.participant.study.status != Study.Status.OPEN:
        raise ValidationError("This study is closed, so its answers can no longer change.", code="closed")
    if not is_reachable(held.participant, held.stage):
        if held.participant.locked_at:
            raise ValidationError("The first part is locked.")
        raise ValidationError("Finish the first part first.")
    questions = questions_of(held.participant.study, held.stage)
    _check(held, questions, question, value)

    now = timezone.now()
    given_at = min(given_at or now, now)
    answers = {answer.question: answer for answer in held.answers.all()}
    answer = answers.setdefault(question, Answer(step=held, question=question, given_at=given_at))
    if given_at >= answer.given_at:
        answer.value, answer.given_at = value, given_at
        answer.save()
    revision = AnswerRevision(answer=answer, value=value, given_at=given_at)
    AnswerRevision.objects.bulk_create([revision], ignore_conflicts=True)  # A retry repeats its request.

    values = {key: saved.value for key, saved in answers.items()}
    _mark_moot(questions, answers, values)
    Step.objects.filter(pk=held.pk).update(
        is_complete=not any(asked.lacks_answer(values) for asked in questions),
        would_not_play=bool(values.get(WILL_NOT_PLAY)),
        sole_rating=_sole_rating(questions, values),
        watched=_at_least("watched", watched),
        seconds=_at_least("seconds", seconds),
    )
    return answer


def _check(step: Step, questions: list[Question], key: str, value: Any) -> None:
    """Refuses a question that the step does not have, and a value that is no answer to it. None always is one."""
    asked = next((question for question in questions if question.key == key), None)
    if asked is None:
        raise ValidationError("This step has no such question.")
    if value is None:
        return
    # The clip is fetched only for the two sorts of answer that depend on it.
    clip_seconds = 0.0
    if asked.kind.is_about_time and step.clip:
        clip_seconds = step.clip.run.video.duration or 0
    unfitting = unfitting_choices(step).get(key, ()) if asked.follows else ()
    if not asked.kind.accepts(value, choices=asked.choices, clip_seconds=clip_seconds) or value in unfitting:
        raise ValidationError(f"That is not a possible answer to “{asked.label}” here.")


def _mark_moot(questions: list[Question], answers: dict[str, Answer], values: dict[str, Any]) -> None:
    """Stores, for each of a step's answers, whether the step has stopped asking its question."""
    for question in questions:
        answer = answers.get(question.key)
        is_moot = not question.is_asked(values)
        if answer and answer.is_moot != is_moot:
            answer.is_moot = is_moot
            answer.save(update_fields=["is_moot"])


def _sole_rating(questions: list[Question], values: dict[str, Any]) -> int | None:
    """The rating that all of a step's statements got, if they all got the same."""
    ratings = {values.get(question.key) for question in questions if question.kind.summary is Summary.RATINGS}
    if len(ratings) == 1 and ratings <= set(LIKERT):
        return ratings.pop()
    return None


def _at_least(field: str, value: float | None) -> Expression | F:
    """An expression that raises a step's field to this value, if one is given, and never lowers it.

    The database works it out, since the step may have changed while this save waited for its rater's lock.
    """
    return F(field) if value is None else Greatest(Coalesce(field, float(value)), float(value))


def standing_answers(studies: QuerySet[Study] | list[Study]) -> QuerySet[Answer]:
    """The answers that count, for the report, its files and the API alike: those that are neither cleared nor moot.

    A reason is moot once the rater agrees with the alarm after all, and everything about a clip once it will not play.
    """
    return Answer.objects.filter(step__participant__study__in=studies, value__isnull=False, is_moot=False)
