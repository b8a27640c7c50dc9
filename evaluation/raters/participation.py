"""A rater's own decisions: going on from a practice, locking the blind answers, and withdrawing."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts.audit import record
from accounts.models import AuditEvent, User
from processing.storage.erasure import empty_write_ahead_log

from ..design.locking import locked
from ..design.stages import CLIP_STAGES, CONFIRMED_STAGES, Stage, is_reachable
from ..models import Participant, Step
from .invitations import end_access

WITHDRAWAL = "withdrew rater"  # in the audit log
rater_erased = Signal()  # for the apps above this one, which may not be imported here; it passes `participant`


@transaction.atomic
def confirm_stage(participant: Participant, stage: str) -> None:
    """Completes a stage that ends with a button: a practice, or the lock that makes the blind answers final.

    Does nothing for any other stage, or one that the rater cannot reach. Refuses the lock while a clean clip is
    unfinished.
    """
    participant = locked(participant)  # as each save of an answer does
    if stage not in CONFIRMED_STAGES or not is_reachable(participant, stage):
        return
    if stage == Stage.LOCK:
        _lock_blind_answers(participant)
    participant.steps.filter(stage=stage).update(is_complete=True)


def _lock_blind_answers(participant: Participant) -> None:
    if left := participant.steps.filter(stage=Stage.CLEAN, is_complete=False).count():
        raise ValidationError(f"Some clips of the first part are not finished: {left}.")
    participant.locked_at = timezone.now()
    participant.save(update_fields=["locked_at"])
    participant.steps.filter(stage=Stage.CLEAN_INTRO).update(is_complete=True)
    record(participant.user, "locked blind answers", participant, participant.study.name)


@transaction.atomic
def withdraw(*, by: User, participant: Participant) -> None:
    """Erases the rater's name and address, ends their access, and erases or keeps their answers as the study says.

    `by` is the rater, or a researcher whom the rater has told. Unfinished clips can then be assigned to someone else.
    """
    _carry_out_withdrawal(locked(participant), at=timezone.now())
    study = participant.study
    record(by, WITHDRAWAL, participant, f"{study.name}: {study.get_on_withdrawal_display().lower()}")


def repeat_withdrawals() -> int:
    """Carries out again each withdrawal that the audit log knows and the rows do not, and returns their number.

    That is needed after a backup is restored.
    """
    logged = dict(AuditEvent.objects.filter(action=WITHDRAWAL).values_list("subject_id", "at"))
    returned = list(Participant.objects.filter(pk__in=logged, withdrawn_at=None))
    for participant in returned:
        _carry_out_withdrawal(participant, at=logged[str(participant.pk)])
    return len(returned)


def _carry_out_withdrawal(participant: Participant, *, at: datetime) -> None:
    study = participant.study
    if study.on_withdrawal == study.OnWithdrawal.KEEP:
        unanswered = participant.steps.filter(stage__in=CLIP_STAGES, answers=None)
        Step.objects.filter(pk__in=unanswered.values("pk")).delete()
    else:
        participant.steps.all().delete()
        rater_erased.send(Participant, participant=participant)
    participant.name = ""
    participant.email = ""
    participant.withdrawn_at = at
    participant.save(update_fields=["name", "email", "withdrawn_at"])
    end_access(participant)
    transaction.on_commit(empty_write_ahead_log, robust=True)  # SQLite's log would still hold what was erased.
