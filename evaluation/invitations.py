"""Bringing raters into a study. A rater's link is her only credential."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from accounts.models import User

from .models import Participant, Study
from .studies import locked_for

LINK_LIFETIME = timedelta(days=30)


def add_participant(study: Study, *, user: User | None = None, **fields: Any) -> Participant:
    """The caller holds the study's lock."""
    number = (study.participants.aggregate(last=Max("number"))["last"] or 0) + 1
    return study.participants.create(user=user or User.objects.create_user(), number=number, **fields)


@transaction.atomic
def invite_rater(*, by: User, study: Study, name: str = "") -> Participant:
    study = locked_for(by, study, Study.Status.OPEN)
    return add_participant(study, name=name, link_expires_at=timezone.now() + LINK_LIFETIME)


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
