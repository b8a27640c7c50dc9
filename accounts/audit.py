"""The append-only log of changes, exports and access to originals."""

from django.db.models import Model

from .models import AuditEvent, User


def event(by: User | None, action: str, subject: Model, detail: str = "") -> AuditEvent:
    """Raters appear only as "rater", with their pseudonym as the subject, so that they can still be erased."""
    actor = (by.email or "rater") if by else "system"
    return AuditEvent(actor=actor, action=action, subject=str(subject)[:300], subject_id=str(subject.pk), detail=detail)


def record(by: User | None, action: str, subject: Model, detail: str = "") -> None:
    event(by, action, subject, detail).save()


def record_of_site(action: str, detail: str) -> None:
    AuditEvent.objects.create(actor="system", action=action, subject="the whole site", detail=detail)
