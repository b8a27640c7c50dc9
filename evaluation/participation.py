"""A rater's own decisions: going on from a practice, locking her blind answers, and withdrawing."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.audit import record
from accounts.models import User

from .invitations import end_access
from .models import Participant, Step
from .stages import CLIP_STAGES, CONFIRMED_STAGES, Stage, is_reachable


@transaction.atomic
def confirm_stage(participant: Participant, stage: str) -> None:
    participant = Participant.objects.select_for_update().get(pk=participant.pk)  # as each save of an answer does
    if stage not in CONFIRMED_STAGES or not is_reachable(participant, stage):
        return
    if stage == Stage.LOCK:
        if left := participant.steps.filter(stage=Stage.CLEAN, is_complete=False).count():
            raise ValidationError(f"Some clips of the first part are not finished: {left}.")
        participant.locked_at = timezone.now()
        participant.save(update_fields=["locked_at"])
        participant.steps.filter(stage=Stage.CLEAN_INTRO).update(is_complete=True)
        record(participant.user, "locked blind answers", participant, participant.study.name)
    participant.steps.filter(stage=stage).update(is_complete=True)


@transaction.atomic
def withdraw(*, by: User, participant: Participant) -> None:
    """`by` is the rater, or a researcher whom she has told. Her unfinished clips go back to be dealt again."""
    participant = Participant.objects.select_for_update().get(pk=participant.pk)
    study = participant.study
    steps = participant.steps.all()
    if study.on_withdrawal == study.OnWithdrawal.KEEP:
        steps = Step.objects.filter(pk__in=steps.filter(stage__in=CLIP_STAGES, answers=None).values("pk"))
    steps.delete()
    participant.name, participant.email, participant.withdrawn_at = "", "", timezone.now()
    end_access(participant)
    record(by, "withdrew rater", participant, f"{study.name}: {study.get_on_withdrawal_display().lower()}")
