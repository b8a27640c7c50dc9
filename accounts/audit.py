"""The append-only log of changes, exports and access to originals."""

from django.db.models import Model

from .models import AuditEvent, User


def unsaved_event(by: User | None, action: str, subject: Model, detail: str = "") -> AuditEvent:
    """An unsaved entry for the log, for callers that save many at once. With `by` None, the actor is "system".

    Raters appear only as "rater", with their pseudonym as the subject, so that they can still be erased.
    """
    actor = "system"
    if by:
        actor = by.email or "rater"
    return AuditEvent(actor=actor, action=action, subject=str(subject)[:300], subject_id=str(subject.pk), detail=detail)


def record(by: User | None, action: str, subject: Model, detail: str = "") -> None:
    """Logs that `by` did `action` to `subject`."""
    unsaved_event(by, action, subject, detail).save()


def record_of_site(action: str, detail: str) -> None:
    """Logs something that was done to the whole site, such as a backup."""
    AuditEvent.objects.create(actor="system", action=action, subject="the whole site", detail=detail)
