"""Bringing raters into a study, and managing their links. A link is a rater's only credential."""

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
    """Creates the study's next participant, with a new account unless one is given.

    The caller holds the study's lock.
    """
    number = (study.participants.aggregate(last=Max("number"))["last"] or 0) + 1
    return study.participants.create(user=user or User.objects.create_user(), number=number, **fields)


@transaction.atomic
def invite_rater(*, by: User, study: Study, name: str = "", email: str = "") -> Participant:
    """Creates and returns a rater with a link, and mails nothing.

    Refuses a study that is not open, and an address that is already invited.
    """
    study = locked_for(by, study, Study.Status.OPEN)
    _check_is_new(study.participants.all(), email)
    rater = add_participant(study, name=name, email=email, link_expires_at=timezone.now() + LINK_LIFETIME)
    record(by, "invited rater", rater, study.name)
    return rater


def invite_raters(*, by: User, study: Study, people: Sequence[Person]) -> list[Participant]:
    """Invites each person as `invite_rater` does, and returns the raters. A refusal leaves earlier batches invited."""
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
    """Changes the rater's name, address or both. Refuses a withdrawn rater, and an address that is already invited.

    A new address gets a new link, and whoever had the old one is signed out.
    """
    study = locked_for(by, participant.study)
    rater = locked(participant)
    if rater.withdrawn_at:
        raise ValidationError("This rater has withdrawn, so no name or address can be kept.")
    if name is not None:
        rater.name = name
    if email is not None:
        _check_is_new(study.participants.exclude(pk=rater.pk), email)
        expires_at = rater.link_expires_at
        end_access(rater)
        rater.link_expires_at = expires_at  # The new link lasts as long as the old one would have.
        rater.email = email
        rater.mailed_at = None
    rater.save(update_fields=["name", "email", "mailed_at", "link_expires_at"])
    record(by, "corrected rater", rater, study.name)


@transaction.atomic
def remove_rater(*, by: User, participant: Participant) -> None:
    """Deletes an invitation that was a mistake, with its account. Refuses a rater who has consented."""
    study = locked_for(by, participant.study)
    rater = locked(participant)
    if rater.consented_at:
        raise ValidationError("This rater has consented, so she can only be withdrawn.")
    record(by, "removed rater", rater, study.name)
    rater.delete()
    User.objects.filter(pk=rater.user_id, role=User.Role.RATER, participations=None).delete()


@transaction.atomic
def renew_link(*, by: User, participant: Participant) -> None:
    """Gives the rater a new link. The old one stops working, but the rater stays signed in everywhere.

    Refuses a rater who has withdrawn, is simulated or is a researcher.
    """
    study = locked_for(by, participant.study)
    rater = locked(participant)
    if rater.withdrawn_at or rater.is_simulated or rater.user.is_researcher:
        raise ValidationError("This rater cannot have a link.")
    rater.link_version += 1
    rater.link_expires_at = timezone.now() + LINK_LIFETIME
    rater.save(update_fields=["link_version", "link_expires_at"])
    participant.refresh_from_db()
    record(by, "renewed link", rater, study.name)


@transaction.atomic
def revoke_link(*, by: User, participant: Participant) -> None:
    """Ends the rater's link and sessions at a researcher's request. The answers stay."""
    study = locked_for(by, participant.study)
    record(by, "revoked link", participant, study.name)
    end_access(locked(participant))


def end_access(rater: Participant) -> None:
    """Ends the rater's link and, unless the rater is a researcher, all their sessions. The rater must be `locked`."""
    rater.link_version += 1
    rater.link_expires_at = None
    rater.save(update_fields=["link_version", "link_expires_at"])
    if not rater.user.is_researcher:
        rater.user.set_unusable_password()  # A new value here ends all the account's sessions.
        rater.user.save(update_fields=["password"])


def can_be_mailed(participant: Participant) -> bool:
    """Whether the rater has an address, a link, and something left to rate in an open study."""
    if participant.study.status != Study.Status.OPEN or not (participant.email and invitation_link(participant)):
        return False
    return not participant.consented_at or participant.steps.filter(is_complete=False).exists()


def mail_link(participant: Participant) -> Delivery:
    """Mails the link to a rater who `can_be_mailed`, and returns how that went.

    The message is an invitation the first time, and a reminder after that.
    """
    study = participant.study
    if participant.mailed_at is None:
        subject = f"Invitation: {study.name}"
        opening = "You are invited to rate ICU clips."
    else:
        subject = f"Reminder: {study.name}"
        opening = "A reminder: your ratings are not finished."
    text = (
        f"{opening}\n\nStudy: {study.name}\n{invitation_link(participant)}\n\n"
        f"The link is yours alone, needs no password, and works until {participant.link_expires_at:%d %B %Y}. "
        "It always brings you back to where you stopped."
    )
    delivery = mail(to=participant.email, subject=subject, text=text)
    if delivery is Delivery.SENT:
        Participant.objects.filter(pk=participant.pk).update(mailed_at=timezone.now())
    return delivery


@transaction.atomic
def join_as_rater(*, by: User, study: Study) -> Participant:
    """Returns the researcher's own participation, which is created if need be. Refuses a study that is not open."""
    study = locked_for(by, study, Study.Status.OPEN)
    return study.participants.filter(user=by).first() or add_participant(study, user=by, name=str(by))


def _signer() -> signing.Signer:
    return signing.Signer(salt="invitation", sep=".")


def invitation_link(participant: Participant) -> str | None:
    """The rater's link, or None if it has expired, was revoked or never existed.

    It is signed and not stored, so the database alone opens nothing and the link can still be shown again.
    """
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


def rater_with_token(token: str) -> Participant | None:
    """The rater whose present link has this token. None if it is not this site's, has expired or was replaced."""
    signed = _read_token(token)
    if signed is None:
        return None
    participant_id, version = signed
    current = Participant.objects.filter(pk=participant_id, link_version=version, link_expires_at__gt=timezone.now())
    return current.select_related("study", "user").first()


def is_link_of_withdrawn_rater(token: str) -> bool:
    """Whether the token is from a link, however old, of a rater who has since withdrawn."""
    signed = _read_token(token)
    if signed is None:
        return False
    participant_id, _ = signed
    return Participant.objects.filter(pk=participant_id, withdrawn_at__isnull=False).exists()
