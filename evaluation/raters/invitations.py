"""Bringing raters into a study. A rater's link is her only credential."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.audit import record
from accounts.mail import Delivery, mail
from accounts.models import User
from processing.storage.bulk import write_in_turns

from ..design.locking import locked, locked_for
from ..models import Participant, Study
from .pasted_people import Person

LINK_LIFETIME = timedelta(days=30)


def add_participant(study: Study, *, user: User | None = None, **fields: Any) -> Participant:
    """The caller holds the study's lock."""
    number = (study.participants.aggregate(last=Max("number"))["last"] or 0) + 1
    return study.participants.create(user=user or User.objects.create_user(), number=number, **fields)


@transaction.atomic
def invite_rater(*, by: User, study: Study, name: str = "", email: str = "") -> Participant:
    study = locked_for(by, study, Study.Status.OPEN)
    _check_is_new(study.participants.all(), email)
    rater = add_participant(study, name=name, email=email, link_expires_at=timezone.now() + LINK_LIFETIME)
    record(by, "invited rater", rater, study.name)
    return rater


def invite_raters(*, by: User, study: Study, people: Sequence[Person]) -> list[Participant]:
    raters: list[Participant] = []

    def invite(batch: Sequence[Person]) -> None:
        raters.extend(invite_rater(by=by, study=study, name=person.name, email=person.email) for person in batch)

    write_in_turns(people, invite)
    return raters


def _check_is_new(raters: QuerySet[Participant], email: str) -> None:
    if email and raters.filter(email__iexact=email).exists():
        raise ValidationError(f"{email} is already invited.")


@transaction.atomic
def correct_rater(*, by: User, participant: Participant, name: str | None = None, email: str | None = None) -> None:
    """Changes what is given. A new address gets a new link, and whoever had the old one is signed out."""
    study, rater = locked_for(by, participant.study), locked(participant)
    if rater.withdrawn_at:
        raise ValidationError("This rater has withdrawn, so no name or address can be kept.")
    if name is not None:
        rater.name = name
    if email is not None:
        _check_is_new(study.participants.exclude(pk=rater.pk), email)
        expires_at = rater.link_expires_at
        end_access(rater)
        rater.email, rater.mailed_at, rater.link_expires_at = email, None, expires_at
    rater.save(update_fields=["name", "email", "mailed_at", "link_expires_at"])
    record(by, "corrected rater", rater, study.name)


@transaction.atomic
def remove_rater(*, by: User, participant: Participant) -> None:
    """Deletes an invitation that was a mistake. One who has consented can only be withdrawn."""
    study, rater = locked_for(by, participant.study), locked(participant)
    if rater.consented_at:
        raise ValidationError("This rater has consented, so she can only be withdrawn.")
    record(by, "removed rater", rater, study.name)
    rater.delete()
    User.objects.filter(pk=rater.user_id, role=User.Role.RATER, participations=None).delete()


@transaction.atomic
def renew_link(*, by: User, participant: Participant) -> None:
    """The old link stops working. She stays signed in wherever she is."""
    study, rater = locked_for(by, participant.study), locked(participant)
    if rater.withdrawn_at or rater.is_simulated or rater.user.is_researcher:
        raise ValidationError("This rater cannot have a link.")
    rater.link_version, rater.link_expires_at = rater.link_version + 1, timezone.now() + LINK_LIFETIME
    rater.save(update_fields=["link_version", "link_expires_at"])
    participant.refresh_from_db()
    record(by, "renewed link", rater, study.name)


@transaction.atomic
def revoke_link(*, by: User, participant: Participant) -> None:
    record(by, "revoked link", participant, locked_for(by, participant.study).name)
    end_access(locked(participant))


def end_access(rater: Participant) -> None:
    """Of a rater who is `locked`."""
    rater.link_version, rater.link_expires_at = rater.link_version + 1, None
    rater.save(update_fields=["link_version", "link_expires_at"])
    if not rater.user.is_researcher:
        rater.user.set_unusable_password()  # A new value here ends all her sessions.
        rater.user.save(update_fields=["password"])


def can_be_mailed(participant: Participant) -> bool:
    """Whether she has an address, a link, and something left to rate."""
    if participant.study.status != Study.Status.OPEN or not (participant.email and invitation_link(participant)):
        return False
    return not participant.consented_at or participant.steps.filter(is_complete=False).exists()


def mail_link(participant: Participant) -> Delivery:
    """An invitation the first time, and a reminder after that, to a rater who `can_be_mailed`."""
    study, is_reminder = participant.study, participant.mailed_at is not None
    opening = "A reminder: your ratings are not finished." if is_reminder else "You are invited to rate ICU clips."
    text = (
        f"{opening}\n\nStudy: {study.name}\n{invitation_link(participant)}\n\n"
        f"The link is yours alone, needs no password, and works until {participant.link_expires_at:%d %B %Y}. "
        "It always brings you back to where you stopped."
    )
    subject = f"{'Reminder' if is_reminder else 'Invitation'}: {study.name}"
    delivery = mail(to=participant.email, subject=subject, text=text)
    if delivery is Delivery.SENT:
        Participant.objects.filter(pk=participant.pk).update(mailed_at=timezone.now())
    return delivery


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


def _read_token(token: str) -> tuple[str, int] | None:
    """The rater's id and the link's version, if this site signed the token."""
    try:
        participant_id, version = _signer().unsign(token).split("-")
    except signing.BadSignature:
        return None
    return participant_id, int(version)


def invited_by(token: str) -> Participant | None:
    if not (signed := _read_token(token)):
        return None
    current = Participant.objects.filter(pk=signed[0], link_version=signed[1], link_expires_at__gt=timezone.now())
    return current.select_related("study", "user").first()


def is_link_of_withdrawn_rater(token: str) -> bool:
    signed = _read_token(token)
    return signed is not None and Participant.objects.filter(pk=signed[0], withdrawn_at__isnull=False).exists()
