"""Saving one answer. When this returns, the answer is committed."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, Expression, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Greatest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User

from ..design.questionnaire import LIKERT, REASONS_IF_FIRED, REASONS_IF_SILENT, WILL_NOT_PLAY, Question
from ..design.stages import Stage, is_complete, is_reachable, questions_of
from ..models import Answer, AnswerRevision, Step, Study
from ..paper_questionnaire import PAPER_QUESTIONNAIRE


def own_steps(user: User) -> QuerySet[Step]:
    steps = Step.objects.filter(participant__user=user, participant__withdrawn_at=None)
    return steps.select_related("participant__study")


def unfitting_choices(step: Step) -> dict[str, tuple[str, ...]]:
    """By question, the reasons that contradict what the alarm did in this clip."""
    if step.stage != Stage.OVERLAY or step.clip is None:
        return {}
    verdicts = {"collision": step.clip.run.collision, "agitation": step.clip.run.agitation}
    return {
        f"{alarm}_reason": REASONS_IF_SILENT if verdict == "alarm" else REASONS_IF_FIRED
        for alarm, verdict in verdicts.items()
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
    """The answer given last wins, whichever arrives last: a tab that was offline cannot undo a newer one."""
    held = get_object_or_404(own_steps(by).select_for_update(of=["participant"]), pk=step)
    if held.participant.study.status != Study.Status.OPEN:
        raise ValidationError("This study is closed, so its answers can no longer change.", code="closed")
    if not is_reachable(held.participant, held.stage):
        raise ValidationError(
            "The first part is locked." if held.participant.locked_at else "Finish the first part first."
        )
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
    ratings = [values.get(asked.key) for asked in questions if asked.kind == "likert"]
    Step.objects.filter(pk=held.pk).update(
        is_complete=is_complete(questions, values),
        would_not_play=bool(values.get(WILL_NOT_PLAY)),
        sole_rating=ratings[0] if len(set(ratings)) == 1 and ratings[0] in LIKERT else None,
        watched=_at_least("watched", watched),
        seconds=_at_least("seconds", seconds),
    )
    return answer


def _check(step: Step, questions: list[Question], key: str, value: Any) -> None:
    asked = next((question for question in questions if question.key == key), None)
    if asked is None:
        raise ValidationError("This step has no such question.")
    # The clip is fetched only for the two kinds of answer that depend on it.
    clip_seconds = (asked.kind == "moment" and step.clip and step.clip.run.video.duration) or 0
    unfitting = unfitting_choices(step).get(key, ()) if asked.follows else ()
    if value is not None and (not asked.accepts(value, clip_seconds=clip_seconds) or value in unfitting):
        raise ValidationError(f"That is not a possible answer to “{asked.label}” here.")


def _at_least(field: str, value: float | None) -> Expression | F:
    """Worked out in the database, since the step may have changed while this save waited for its rater."""
    return F(field) if value is None else Greatest(Coalesce(field, float(value)), float(value))


def standing_answers(studies: QuerySet[Study] | list[Study]) -> QuerySet[Answer]:
    """Without those that a rater cleared, or that a later answer of hers made moot.

    A reason is moot once she agrees with the alarm after all, and everything about a clip once it will not play.
    """
    answers = Answer.objects.filter(step__participant__study__in=studies, value__isnull=False)
    answers = answers.filter(Q(step__would_not_play=False) | Q(question=WILL_NOT_PLAY))
    # Only the paper's items can follow another, and no study can change how they do.
    for question in PAPER_QUESTIONNAIRE.questions:
        if question.follows:
            calls_for_it = Q(*(("value", answer) for answer in question.follows_answers), _connector=Q.OR)
            parent = Answer.objects.filter(calls_for_it, step=OuterRef("step"), question=question.follows)
            answers = answers.filter(~Q(question=question.key) | Exists(parent))
    return answers
