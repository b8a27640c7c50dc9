"""Holding a study or a rater until the transaction ends.

Whoever holds several takes the study first, then the rater, and the rater's steps last, or PostgreSQL would deadlock.
"""

from django.core.exceptions import PermissionDenied, ValidationError

from accounts.models import User

from ..models import Participant, Study


def check_manages(by: User, study: Study) -> None:
    """Raises PermissionDenied unless `by` is on the study's team or is an admin."""
    if not Study.objects.managed_by(by).filter(pk=study.pk).exists():
        raise PermissionDenied


def locked_for(by: User, study: Study, *statuses: str) -> Study:
    """Locks the study's row and returns the study as it is now.

    Raises PermissionDenied unless `by` manages it, and ValidationError if statuses are given and it has none of them.
    """
    check_manages(by, study)
    study = Study.objects.select_for_update().get(pk=study.pk)
    if statuses and study.status not in statuses:
        raise ValidationError(f"This needs a study that is {' or '.join(statuses)}, and this one is {study.status}.")
    return study


def locked(participant: Participant) -> Participant:
    """Locks the rater's row, after the study's, and returns the rater as stored now.

    Saving an older copy could undo a withdrawal.
    """
    Study.objects.select_for_update().only("pk").get(pk=participant.study_id)
    return Participant.objects.select_for_update().get(pk=participant.pk)
