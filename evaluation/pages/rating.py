"""The stages of a rater's work, and the researcher's preview of them."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.access import SignedInRequest, for_researchers
from processing.storage.streaming import send_file, send_path

from ..design.alarms_shown import events_to_explain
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
    """Whether the study is open and has this stage, and the rater has consented and can reach it."""
    is_rating = participant.study.status == Study.Status.OPEN and participant.consented_at is not None
    return is_rating and stage in stages_of(participant.study) and is_reachable(participant, stage)


def _render_stage(request: SignedInRequest, study: Study, stage: str, **context: Any) -> HttpResponse:
    """Renders a stage for a rater or a preview. A practice shows the questions of the stage that it prepares for."""
    parts = stages_of(study)[PRACTICE_FOR.get(stage, stage)]
    context |= {
        "study": study,
        "stage": stage,
        "has_clips": stage in CLIP_STAGES,
        "orientation": study.instrument.orientation_for(stage),
        "legend": events_to_explain(study) if stage == Stage.OVERLAY_INTRO else [],
        "parts": [(study.instrument.headings.get(part), study.instrument.in_parts(part)) for part in parts],
        "asks_moments": any(question.kind.is_about_time for question in study.instrument.in_parts(*parts)),
    }
    return render(request, "rating/lock.html" if stage == Stage.LOCK else "rating/stage.html", context)


def resume(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Sends the rater to where they stopped: the consent form, the first unfinished stage, or their own page."""
    participant = participation(request, study_id)
    if participant.study.status == Study.Status.OPEN:
        if not participant.consented_at:
            return redirect("consent", study_id)
        if step := participant.steps.filter(is_complete=False).first():
            return redirect("rate-stage", study_id, step.stage)
    return redirect("participation", study_id)


def stage_page(request: SignedInRequest, study_id: UUID, stage: str) -> HttpResponse:
    """Shows a stage to its rater, or confirms it on a POST. A rater who may not open it is sent on by `resume`."""
    participant = participation(request, study_id)
    if not _may_open(participant, stage):
        return redirect("rate", study_id)
    if request.method == "POST":
        confirm_stage(participant, stage)
        return redirect("rate", study_id)
    sheet = sheet_of(participant, stage)
    sheet_url = onward = None
    if stage not in CONFIRMED_STAGES:  # Those have no answers to fetch, and end with a POST to this page.
        sheet_url = reverse("api-rating-sheet", args=[sheet["steps"][0]["id"]])
        onward = reverse("rate", args=[study_id])
    return _render_stage(
        request, participant.study, stage, participant=participant, sheet=sheet, sheet_url=sheet_url, onward=onward
    )


@for_researchers
def preview(request: SignedInRequest, study_id: UUID, stage: str) -> HttpResponse:
    """Shows a researcher the consent form or a stage as raters get it, and saves nothing.

    Skips a stage that has no steps, and raises Http404 for one that the study does not have.
    """
    study = managed_study(request, study_id)
    stages = ["consent", *stages_of(study)]
    if stage not in stages:
        raise Http404
    later = stages[stages.index(stage) + 1 :]
    onward = reverse("preview", args=[study_id, later[0]]) if later else reverse("study", args=[study_id])
    if stage == "consent":
        context = {"study": study, "onward": onward, "minutes": expected_minutes(study)}
        return render(request, "rating/consent.html", context)
    sheet = preview_sheet(study, stage)
    if not sheet["steps"]:
        return redirect(onward)
    return _render_stage(request, study, stage, sheet=sheet, onward=onward)


def step_video(request: SignedInRequest, step_id: UUID) -> HttpResponseBase:
    """Sends the video of one of the rater's own steps: clean in the blind stage, and otherwise with its overlay.

    Any refusal is a 404. For a closed study and a withheld clip it has a `code`, from which the player tells the rater
    why.
    """
    step = get_object_or_404(own_steps(request.user).select_related("clip__run__video"), pk=step_id)
    if step.participant.study.status != Study.Status.OPEN:
        return JsonResponse({"code": "closed"}, status=404)
    if step.clip is None or not _may_open(step.participant, step.stage):
        raise Http404
    if is_withheld(step.clip.run, step.clip.borrowed_by):
        return JsonResponse({"code": "withheld"}, status=404)
    run = step.clip.run
    return send_file(request, run.video.clean if step.stage == Stage.CLEAN else run.overlay)


def practice_video(request: SignedInRequest, study_id: UUID, stage: str) -> HttpResponseBase:
    """Sends a practice stage's video to the study's team, or to a rater who may open that stage. Others get a 404.

    The built-in clip stands in if the study has none of its own, or that one is withheld.
    """
    study = Study.objects.managed_by(request.user).filter(pk=study_id).first()
    if study is None:
        participant = participation(request, study_id)
        if not _may_open(participant, stage):
            raise Http404
        study = participant.study
    if stage not in PRACTICE_FOR:
        raise Http404
    is_clean = stage == Stage.CLEAN_INTRO
    run = study.practice_run
    if run and not is_withheld(run, study.practice_borrowed_by):
        return send_file(request, run.video.clean if is_clean else run.overlay)
    return send_path(request, practice.CLEAN if is_clean else practice.OVERLAY)
