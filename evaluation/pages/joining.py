"""A rater's way into a study and out of it."""

from uuid import UUID

from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest

from ..design.stages import CONFIRMED_STAGES, Stage, is_reachable, stages_of
from ..models import Participant, Study
from ..raters.assignment import expected_minutes, give_consent
from ..raters.invitations import is_link_of_withdrawn_rater, rater_with_token
from ..raters.participation import withdraw

SESSION_SECONDS = 12 * 3600  # one shift, since the rater may be on a shared tablet


def participation(request: SignedInRequest, study_id: UUID) -> Participant:
    """The signed-in user as a rater of this study. Raises Http404 if they are none, or have withdrawn."""
    return get_object_or_404(request.user.participations.select_related("study"), study=study_id, withdrawn_at=None)


@csrf_exempt  # `_sign_in` checks it.
@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Shows the page behind a rater's link, and signs the rater in on a POST. A dead link gets advice and a 404.

    Only the button signs in, so a mail scanner that follows the link changes nothing.
    """
    participant = rater_with_token(token)
    if participant is None:
        advice = "It has expired or was replaced. Ask the researcher for a new one."
        if is_link_of_withdrawn_rater(token):
            advice = "You have withdrawn from this study, and your name and address are erased. There is nothing to do."
        return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)
    if request.method != "POST":
        return render(request, "rating/invitation.html", {"participant": participant, "study": participant.study})
    if request.user == participant.user:  # A second tap carries a CSRF token that the first has made void.
        request.session.set_expiry(SESSION_SECONDS)
        return redirect("rate", participant.study_id)
    return _sign_in(request, participant)


@csrf_protect
def _sign_in(request: HttpRequest, participant: Participant) -> HttpResponse:
    login(request, participant.user)
    request.session.set_expiry(SESSION_SECONDS)
    return redirect("rate", participant.study_id)


def consent(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the consent form of an open study to a rater who has yet to consent, and takes the consent."""
    participant = participation(request, study_id)
    study = participant.study
    if request.method == "POST" and "agree" in request.POST:
        give_consent(participant)
    if participant.consented_at or study.status != Study.Status.OPEN:
        return redirect("rate", study_id)
    context = {"participant": participant, "study": study, "minutes": expected_minutes(study)}
    return render(request, "rating/consent.html", context)


def consent_copy(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Sends the rater a copy of the consent form as a text file."""
    text = render_to_string("rating/consent.txt", {"participant": participation(request, study_id)})
    disposition = 'attachment; filename="consent.txt"'
    return HttpResponse(
        text.encode("utf-8-sig"), "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def participation_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the rater's own page: whether they have finished, the stages open to them, and how to withdraw."""
    participant = participation(request, study_id)
    study = participant.study
    stages = [
        Stage(stage) for stage in stages_of(study) if stage not in CONFIRMED_STAGES and is_reachable(participant, stage)
    ]
    is_finished = participant.consented_at and not participant.steps.filter(is_complete=False).exists()
    context = {
        "participant": participant,
        "study": study,
        "stages": stages,
        "is_finished": is_finished,
        "withdrawal": study.instrument.withdrawal[study.on_withdrawal],
    }
    return render(request, "rating/participation.html", context)


@require_POST
def withdraw_myself(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Withdraws the signed-in rater and, unless they are a researcher, signs them out."""
    participant = participation(request, study_id)
    withdraw(by=request.user, participant=participant)
    if not request.user.is_researcher:
        logout(request)
    return render(request, "rating/withdrawn.html", {"study": participant.study, "participant": participant})
