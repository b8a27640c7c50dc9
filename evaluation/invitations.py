"""Bringing raters into a study. A rater's link is her only credential."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from accounts.audit import record
from accounts.mail import mail
from accounts.models import User

from .models import Participant, Study
from .studies import locked_for

LINK_LIFETIME = timedelta(days=30)


def add_participant(study: Study, *, user: User | None = None, **fields: Any) -> Participant:
    """The caller holds the study's lock."""
    number = (study.participants.aggregate(last=Max("number"))["last"] or 0) + 1
    return study.participants.create(user=user or User.objects.create_user(), number=number, **fields)


@transaction.atomic
def invite_rater(*, by: User, study: Study, name: str = "", email: str = "") -> Participant:
    study = locked_for(by, study, Study.Status.OPEN)
    if email and study.participants.filter(email__iexact=email).exists():
        raise ValidationError(f"{email} is already invited.")
    rater = add_participant(study, name=name, email=email, link_expires_at=timezone.now() + LINK_LIFETIME)
    record(by, "invited rater", rater, study.name)
    return rater


@transaction.atomic
def renew_link(*, by: User, participant: Participant) -> None:
    """The old link stops working. She stays signed in wherever she is."""
    study = locked_for(by, participant.study)
    if participant.withdrawn_at or participant.is_simulated or participant.user.is_researcher:
        raise ValidationError("This rater cannot have a link.")
    participant.link_version, participant.link_expires_at = participant.link_version + 1, timezone.now() + LINK_LIFETIME
    participant.save(update_fields=["link_version", "link_expires_at"])
    record(by, "renewed link", participant, study.name)


@transaction.atomic
def revoke_link(*, by: User, participant: Participant) -> None:
    record(by, "revoked link", participant, locked_for(by, participant.study).name)
    end_access(participant)


def end_access(participant: Participant) -> None:
    participant.link_version, participant.link_expires_at = participant.link_version + 1, None
    participant.save(update_fields=["link_version", "link_expires_at", "name", "email", "withdrawn_at"])
    if not participant.user.is_researcher:
        participant.user.set_unusable_password()  # A new value here ends all her sessions.
        participant.user.save()


def mail_link(participant: Participant) -> bool:
    """An invitation the first time, and a reminder after that. Returns whether it went."""
    link, study = invitation_link(participant), participant.study
    if not (link and participant.email):
        return False
    opening = (
        "A reminder: your ratings are not finished." if participant.mailed_at else "You are invited to rate ICU clips."
    )
    text = (
        f"{opening}\n\nStudy: {study.name}\n{link}\n\nThe link is yours alone, needs no password, and works until "
        f"{participant.link_expires_at:%d %B %Y}. It always brings you back to where you stopped."
    )
    if sent := mail(
        to=participant.email,
        subject=f"{'Reminder' if participant.mailed_at else 'Invitation'}: {study.name}",
        text=text,
    ):
        Participant.objects.filter(pk=participant.pk).update(mailed_at=timezone.now())
    return sent


@transaction.atomic
def join_as_rater(*, by: User, study: Study) -> Participant:
    study = locked_for(by, study, Study.Status.OPEN)
    return study.participants.filter(user=by).first() or add_participant(study, user=by, name=str(by))


def _signer() -> signing.Signer:
    return signing.Signer(salt="invitation", sep=".")


def invitation_link(participant: Participant) -> str | None:
    """It is signed and not stored, so the database alone opens nothing and the link can still be shown again."""
    if not participant.link_expires_at or participant.link_expires_at < timezone.now():
        return None
    token = _signer().sign(f"{participant.pk.hex}-{participant.link_version}")
    return settings.SITE_URL + reverse("invitation", args=[token])


def invited_by(token: str) -> Participant | None:
    try:
        participant_id, version = _signer().unsign(token).split("-")
    except signing.BadSignature:
        return None
    current = Participant.objects.filter(link_version=int(version), link_expires_at__gt=timezone.now())
    return current.select_related("study", "user").filter(pk=participant_id).first()
