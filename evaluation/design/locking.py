"""Holding a study or a rater until the transaction ends.

Whoever holds several takes the study first, then the rater, and her steps last, or PostgreSQL would deadlock.
"""

from django.core.exceptions import PermissionDenied, ValidationError

from accounts.models import User

from ..models import Participant, Study


def check_manages(by: User, study: Study) -> None:
    if not Study.objects.managed_by(by).filter(pk=study.pk).exists():
        raise PermissionDenied


def locked_for(by: User, study: Study, *statuses: str) -> Study:
    """The study as it is now, if `by` manages it and it has one of the statuses."""
    check_manages(by, study)
    study = Study.objects.select_for_update().get(pk=study.pk)
    if statuses and study.status not in statuses:
        raise ValidationError(f"This needs a study that is {' or '.join(statuses)}, and this one is {study.status}.")
    return study


def locked(participant: Participant) -> Participant:
    """The rater as she is now, with her study held too. An older copy could undo her withdrawal."""
    Study.objects.select_for_update().only("pk").get(pk=participant.study_id)
    return Participant.objects.select_for_update().get(pk=participant.pk)
