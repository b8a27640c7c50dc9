"""A researcher's dealings with her raters."""

import re
from collections.abc import Iterable
from io import BytesIO
from uuid import UUID

import segno
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.mail import Delivery, can_mail

from .. import invitations
from ..models import Participant
from ..participation import withdraw
from ..progress import flags_of, state_of, with_progress
from .studies import managed_study

ADDRESS = re.compile(r"[^\s<>,;\"]+@[^\s<>,;\"]*")
MOST_AT_ONCE = 500


def _people_in(text: str) -> list[tuple[str, str]]:
    """One to a line, as a name, an address or both. A line pasted from a mail program may hold several."""
    people: list[tuple[str, str]] = []
    for line in filter(str.strip, text.splitlines()):
        names = [name.strip(' \t<>,;"')[:150] for name in ADDRESS.split(line)]
        addresses = ADDRESS.findall(line)
        people += zip(names if len(addresses) != 1 else [names[0] or names[1]], addresses or [""], strict=False)
    for _, address in people:
        try:
            validate_email(address or "none@example.org")
        except ValidationError as error:
            raise ValidationError(f"“{address}” is not an email address. No one was invited.") from error
    if len(people) > MOST_AT_ONCE:
        raise ValidationError(f"Invite at most {MOST_AT_ONCE} at a time.")
    return people


def _mail_all(request: SignedInRequest, raters: Iterable[Participant]) -> None:
    due = list(filter(invitations.can_be_mailed, raters))
    sent, refused = 0, []
    for rater in due:
        delivery = invitations.mail_link(rater)
        if delivery is Delivery.NO_SERVER:  # The rest would each wait out the same timeout.
            messages.error(request, f"The mail server took {sent} of {len(due)} messages. Copy the other links below.")
            break
        if delivery is Delivery.SENT:
            sent += 1
        else:
            refused.append(rater.email)
    else:
        messages.success(request, f"Messages sent: {sent}.")
    if refused:
        messages.error(request, f"The mail server refused these addresses: {', '.join(refused)}.")


@require_POST
@for_researchers
def invite(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    with transaction.atomic():
        people = _people_in(request.POST.get("people", "")) or [("", "")]
        raters = [
            invitations.invite_rater(by=request.user, study=study, name=name, email=email) for name, email in people
        ]
    if can_mail():
        _mail_all(request, raters)
    return redirect("study", study_id)


@require_POST
@for_researchers
def remind(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    _mail_all(request, managed_study(request, study_id).participants.all())
    return redirect("study", study_id)


@require_POST
@for_researchers
def join(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    if invitations.join_as_rater(by=request.user, study=managed_study(request, study_id)).withdrawn_at:
        raise ValidationError("You have withdrawn from this study. The preview still works.")
    return redirect("rate", study_id)


@for_researchers
def rater_page(request: SignedInRequest, study_id: UUID, rater_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    rater = get_object_or_404(with_progress(study), pk=rater_id)
    if request.method == "POST":
        match request.POST.get("do"):
            case "renew":
                invitations.renew_link(by=request.user, participant=rater)
            case "revoke":
                invitations.revoke_link(by=request.user, participant=rater)
            case "mail":
                _mail_all(request, [rater])
            case "withdraw":
                withdraw(by=request.user, participant=rater)
        return redirect("study-rater", study_id, rater_id)
    context = {"study": study, "rater": rater, "state": state_of(rater), "flags": flags_of([rater])[rater.number]}
    return render(
        request,
        "evaluation/rater.html",
        context
        | {"link": invitations.invitation_link(rater), "can_mail": can_mail() and invitations.can_be_mailed(rater)},
    )


@for_researchers
def qr_code(request: SignedInRequest, study_id: UUID, rater_id: UUID) -> HttpResponse:
    link = invitations.invitation_link(get_object_or_404(managed_study(request, study_id).participants, pk=rater_id))
    if link is None:
        raise Http404
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="png", scale=8)
    return HttpResponse(picture.getvalue(), "image/png")


@for_researchers
def qr_cards(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    raters = [rater for rater in study.participants.all() if invitations.invitation_link(rater)]
    return render(request, "evaluation/qr_cards.html", {"study": study, "raters": raters})
