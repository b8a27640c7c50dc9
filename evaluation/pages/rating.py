"""The stages of a rater's work, and the researcher's preview of them."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.access import SignedInRequest, for_researchers
from processing.storage.streaming import send_file, send_path

from ..design.stages import CLIP_STAGES, CONFIRMED_STAGES, PRACTICE_FOR, Stage, is_reachable, stages_of
from ..design.withholding import is_withheld
from ..models import Participant, Study
from ..raters.assignment import expected_minutes
from ..raters.participation import confirm_stage
from ..rating import practice
from ..rating.answers import own_steps
from ..rating.sheet import preview_sheet, sheet_of
from .joining import participation
from .studies import managed_study


def _may_open(participant: Participant, stage: str) -> bool:
    is_rating = participant.study.status == Study.Status.OPEN and participant.consented_at is not None
    return is_rating and stage in stages_of(participant.study) and is_reachable(participant, stage)


def _stage(request: SignedInRequest, study: Study, stage: str, **context: Any) -> HttpResponse:
    parts = stages_of(study)[PRACTICE_FOR.get(stage, stage)]
    context |= {
        "study": study,
        "stage": stage,
        "has_clips": stage in CLIP_STAGES,
        "orientation": study.instrument.orientation_for(stage),
        "parts": [(study.instrument.headings.get(part), study.instrument.in_parts(part)) for part in parts],
        "asks_moments": any(question.kind.is_about_time for question in study.instrument.in_parts(*parts)),
    }
    return render(request, "rating/lock.html" if stage == Stage.LOCK else "rating/stage.html", context)


def resume(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Sends her to where she stopped."""
    participant = participation(request, study_id)
    if participant.study.status == Study.Status.OPEN:
        if not participant.consented_at:
            return redirect("consent", study_id)
        if step := participant.steps.filter(is_complete=False).first():
            return redirect("rate-stage", study_id, step.stage)
    return redirect("participation", study_id)


def stage_page(request: SignedInRequest, study_id: UUID, stage: str) -> HttpResponse:
    participant = participation(request, study_id)
    if not _may_open(participant, stage):
        return redirect("rate", study_id)
    if request.method == "POST":
        confirm_stage(participant, stage)
        return redirect("rate", study_id)
    sheet = sheet_of(participant, stage)
    is_confirmed = stage in CONFIRMED_STAGES
    return _stage(
        request,
        participant.study,
        stage,
        participant=participant,
        sheet=sheet,
        sheet_url=None if is_confirmed else reverse("api-rating-sheet", args=[sheet["steps"][0]["id"]]),
        onward=None if is_confirmed else reverse("rate", args=[study_id]),
    )


@for_researchers
def preview(request: SignedInRequest, study_id: UUID, stage: str) -> HttpResponse:
    study = managed_study(request, study_id)
    stages = ["consent", *stages_of(study)]
    if stage not in stages:
        raise Http404
    later = stages[stages.index(stage) + 1 :]
    onward = reverse("preview", args=[study_id, later[0]]) if later else reverse("study", args=[study_id])
    if stage == "consent":
        return render(
            request, "rating/consent.html", {"study": study, "onward": onward, "minutes": expected_minutes(study)}
        )
    sheet = preview_sheet(study, stage)
    return _stage(request, study, stage, sheet=sheet, onward=onward) if sheet["steps"] else redirect(onward)


def step_video(request: SignedInRequest, step_id: UUID) -> HttpResponseBase:
    step = get_object_or_404(own_steps(request.user).select_related("clip__run__video"), pk=step_id)
    if step.participant.study.status != Study.Status.OPEN:
        return JsonResponse({"code": "closed"}, status=404)  # The player tells her why.
    if step.clip is None or not _may_open(step.participant, step.stage):
        raise Http404
    if is_withheld(step.clip.run, step.clip.borrowed_by):
        return JsonResponse({"code": "withheld"}, status=404)
    run = step.clip.run
    return send_file(request, run.video.clean if step.stage == Stage.CLEAN else run.overlay)


def practice_video(request: SignedInRequest, study_id: UUID, stage: str) -> HttpResponseBase:
    study = Study.objects.managed_by(request.user).filter(pk=study_id).first()
    if study is None and _may_open(participant := participation(request, study_id), stage):
        study = participant.study
    if study is None or stage not in PRACTICE_FOR:
        raise Http404
    is_clean = stage == Stage.CLEAN_INTRO
    if (run := study.practice_run) and not is_withheld(run, study.practice_borrowed_by):
        return send_file(request, run.video.clean if is_clean else run.overlay)
    return send_path(request, practice.CLEAN if is_clean else practice.OVERLAY)
