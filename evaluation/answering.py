"""Saving one answer. When this returns, the answer is committed."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User

from .models import Answer, AnswerRevision, Step, Study
from .questionnaire import REASONS_IF_FIRED, REASONS_IF_SILENT
from .stages import Stage, is_complete, questions_of


def own_steps(user: User) -> QuerySet[Step]:
    return Step.objects.filter(participant__user=user).select_related("participant__study", "clip__run")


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
def save_answer(*, by: User, step: UUID, question: str, value: Any, given_at: datetime | None = None) -> Answer:
    """The answer given last wins, whichever arrives last: a tab that was offline cannot undo a newer one."""
    held = get_object_or_404(own_steps(by).select_for_update(of=["participant"]), pk=step)
    study = held.participant.study
    if study.status != Study.Status.OPEN:
        raise ValidationError("This study is closed, so its answers can no longer change.")
    questions = questions_of(study, held.stage)
    asked = next((candidate for candidate in questions if candidate.key == question), None)
    if asked is None:
        raise ValidationError("This step has no such question.")
    if value is not None and (not asked.accepts(value) or value in unfitting_choices(held).get(question, ())):
        raise ValidationError(f"That is not a possible answer to “{asked.label}” here.")

    now = timezone.now()
    given_at = min(given_at or now, now)
    answers = {answer.question: answer for answer in held.answers.all()}
    answer = answers.setdefault(question, Answer(step=held, question=question, given_at=given_at))
    if given_at >= answer.given_at:
        answer.value, answer.given_at = value, given_at
        answer.save()
    revision = AnswerRevision(answer=answer, value=value, given_at=given_at)
    AnswerRevision.objects.bulk_create([revision], ignore_conflicts=True)  # A retry repeats its request.
    complete = is_complete(questions, {key: saved.value for key, saved in answers.items()})
    Step.objects.filter(pk=held.pk).update(is_complete=complete)
    return answer
