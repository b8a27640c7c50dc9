"""The researcher's pages about single raters and their links, and joining a study as a rater oneself."""

from io import BytesIO
from uuid import UUID

import segno
from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm
from accounts.mail import can_mail

from ..raters import invitations
from ..raters.participation import withdraw
from ..raters.progress import flags_of, state_of, with_progress
from .inviting import mail_all
from .studies import managed_study


class RaterForm(EditForm):
    """Corrects a rater's name or address."""

    name = forms.CharField(max_length=150, required=False)
    email = forms.EmailField(required=False, help_text="Changing it ends the present link and signs her out.")


@require_POST
@for_researchers
def join(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Makes the researcher a rater of the study. Refuses one who has withdrawn from it."""
    rater = invitations.join_as_rater(by=request.user, study=managed_study(request, study_id))
    if rater.withdrawn_at:
        raise ValidationError("You have withdrawn from this study. The preview still works.")
    return redirect("rate", study_id)


@for_researchers
def rater_page(request: SignedInRequest, study_id: UUID, rater_id: UUID) -> HttpResponse:
    """Shows one rater's progress and link. A POST takes the action that its field `do` names."""
    study = managed_study(request, study_id)
    rater = get_object_or_404(with_progress(study), pk=rater_id)
    action = request.POST.get("do")
    form = RaterForm(request.POST if action == "correct" else None, initial={"name": rater.name, "email": rater.email})
    if request.method == "POST" and not form.errors:
        match action:
            case "correct":
                invitations.correct_rater(by=request.user, participant=rater, **form.changes)
            case "remove":
                invitations.remove_rater(by=request.user, participant=rater)
                messages.success(request, f"Removed {rater}.")
                return redirect("study", study_id)
            case "renew":
                invitations.renew_link(by=request.user, participant=rater)
            case "revoke":
                invitations.revoke_link(by=request.user, participant=rater)
            case "mail":
                mail_all(request, [rater])
            case "withdraw":
                withdraw(by=request.user, participant=rater)
        return redirect("study-rater", study_id, rater_id)
    context = {
        "study": study,
        "rater": rater,
        "form": form,
        "state": state_of(rater),
        "flags": flags_of([rater])[rater.number],
        "link": invitations.invitation_link(rater),
        "can_mail": can_mail() and invitations.can_be_mailed(rater),
    }
    return render(request, "evaluation/rater.html", context)


@for_researchers
def qr_code(request: SignedInRequest, study_id: UUID, rater_id: UUID) -> HttpResponse:
    """Sends the rater's link as a QR code in a PNG. Raises Http404 if the rater has no link."""
    rater = get_object_or_404(managed_study(request, study_id).participants, pk=rater_id)
    link = invitations.invitation_link(rater)
    if link is None:
        raise Http404
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="png", scale=8)
    return HttpResponse(picture.getvalue(), "image/png")


@for_researchers
def qr_cards(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows a card to print for each rater who has a link."""
    study = managed_study(request, study_id)
    raters = [rater for rater in study.participants.all() if invitations.invitation_link(rater)]
    return render(request, "evaluation/qr_cards.html", {"study": study, "raters": raters})
