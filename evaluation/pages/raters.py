"""A researcher's dealings with her raters."""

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
    name = forms.CharField(max_length=150, required=False)
    email = forms.EmailField(required=False, help_text="Changing it ends the present link and signs her out.")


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
    do = request.POST.get("do")
    form = RaterForm(request.POST if do == "correct" else None, initial={"name": rater.name, "email": rater.email})
    if request.method == "POST" and not form.errors:
        match do:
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
    }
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
