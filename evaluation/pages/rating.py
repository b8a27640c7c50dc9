from uuid import UUID

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest
from processing.streaming import send_file

from ..answering import own_steps
from ..dealing import start_rating
from ..invitations import invited_by
from ..models import Participant, Study
from ..questionnaire import LONGEST_TEXT
from ..sheet import sheet_of
from ..stages import CLIP_STAGES, stages_of


def participation(request: SignedInRequest, study_id: UUID) -> Participant:
    return get_object_or_404(request.user.participations.select_related("study"), study=study_id)


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button signs in, so a mail scanner that follows the link changes nothing."""
    participant = invited_by(token)
    if participant is None:
        advice = "It has expired or was replaced. Ask the researcher for a new one; your answers are kept."
        return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)
    if request.method == "POST":
        login(request, participant.user)
        return redirect("rate", participant.study_id)
    return render(request, "rating/invitation.html", {"participant": participant, "study": participant.study})


def resume(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Sends her to where she stopped."""
    participant = participation(request, study_id)
    context = {"participant": participant, "study": participant.study}
    if participant.study.status != Study.Status.OPEN:
        return render(request, "rating/closed.html", context)
    if not participant.started_at:
        start_rating(participant)
    if step := participant.steps.filter(is_complete=False).first():
        return redirect("rate-stage", study_id, step.stage)
    return render(request, "rating/finished.html", context)


def stage_page(request: SignedInRequest, study_id: UUID, stage: str) -> HttpResponse:
    participant = participation(request, study_id)
    study, stages = participant.study, stages_of(participant.study)
    if stage not in stages:
        raise Http404
    if study.status != Study.Status.OPEN or not participant.started_at:
        return redirect("rate", study_id)
    context = {
        "participant": participant,
        "study": study,
        "stage": stage,
        "has_clips": stage in CLIP_STAGES,
        "parts": [(study.asks.headings[part], study.asks.in_parts(part)) for part in stages[stage]],
        "sheet": sheet_of(participant, stage),
        "longest_text": LONGEST_TEXT,
    }
    return render(request, "rating/stage.html", context)


def step_video(request: SignedInRequest, step_id: UUID) -> HttpResponseBase:
    step = get_object_or_404(own_steps(request.user), pk=step_id, participant__study__status=Study.Status.OPEN)
    if step.clip is None:
        raise Http404
    return send_file(request, step.clip.run.overlay)
