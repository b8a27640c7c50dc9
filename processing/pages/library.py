from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm

from ..library.attributes import described
from ..library.filters import VideoFilter
from ..models import Run, Video
from ..runs.profiles import profiles_of
from ..runs.reprocessing import reprocess_videos
from ..vision.alarms.events import COLLISION, UNOBSERVABLE
from ..vision.pose.bed_region import WHOLE_PICTURE, BedRegion
from ..vision.video.probe import LIMITS
from .selection import selected_videos, tell_outcome

PAGE_SIZE = 48
EPISODES_SHOWN = 100  # of each event


class RetentionForm(EditForm):
    day = forms.DateField(label="Delete the footage after", required=False, widget=forms.DateInput({"type": "date"}))


def visible_video(request: SignedInRequest, video_id: UUID) -> Video:
    return get_object_or_404(Video.objects.visible_to(request.user).with_state(), pk=video_id)


@for_researchers
def library_page(request: SignedInRequest) -> HttpResponse:
    videos = VideoFilter(request.GET, Video.objects.visible_to(request.user))
    page = Paginator(videos.qs.with_state(), PAGE_SIZE).get_page(request.GET.get("page"))
    busy = any(video.latest_job and video.latest_job.is_pending for video in page)
    context = {"filters": videos.form, "page": page, "busy": busy, "limits": LIMITS, "footages": Video.Footage.choices}
    return render(
        request,
        "processing/library.html",
        context
        | {
            "profiles": profiles_of(request.user),
            "prompt": request.user.prompts.filter(pk__in=request.GET.getlist("prompt")).first(),
        },
    )


@for_researchers
def video_page(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    video = visible_video(request, video_id)
    runs = list(video.runs.all())
    run = next((run for run in runs if str(run.pk) == request.GET.get("run")), video.latest_run)
    region = video.bed_region or WHOLE_PICTURE
    bed_edges = [(edge.title(), round(100 * share)) for edge, share in zip(BedRegion._fields, region, strict=True)]
    return render(
        request,
        "processing/video.html",
        {
            "bed_edges": bed_edges,
            "described": described(video),
            "video": video,
            "is_in_control": video.is_controlled_by(request.user),
            "delete_question": _delete_question(video),
            "retention": RetentionForm(initial={"day": video.delete_after}),
            "run": run,
            "runs": runs,
            "profiles": profiles_of(request.user),
            **(_findings_of(run) if run else {}),
        },
    )


def _findings_of(run: Run) -> dict[str, Any]:
    """What the page says about the run's alarms."""
    reasons = [run.result[event.key].get("reason") for event in run.events]
    return {
        "episodes": [
            (event, event.describe(episode), episode)
            for event in run.events
            for episode in run.episodes_of(event)[:EPISODES_SHOWN]
        ],
        "why_unobservable": next(filter(None, reasons), None),
        # Collision is unobservable only where the patient was not seen, which a bed region may put right.
        "may_need_bed_region": run.verdict_on(COLLISION) == UNOBSERVABLE,
    }


def _delete_question(video: Video) -> str:
    if not (count := video.cut_clips.count()):
        return "Delete this video and all its runs?"
    clips = f"{count} clip{pluralize(count)}"
    if video.footage == Video.Footage.SYNTHETIC:
        return f"Delete this recording, but keep its {clips}?"
    return f"Delete this recording and its {clips}?"


@require_POST
@for_researchers
def retry_video(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    reprocess_videos(by=request.user, videos=[visible_video(request, video_id).pk], profile=request.POST.get("profile"))
    return redirect("video", video_id)


@require_POST
@for_researchers
def reprocess_selection(request: SignedInRequest) -> HttpResponse:
    outcome = reprocess_videos(by=request.user, videos=selected_videos(request), profile=request.POST.get("profile"))
    tell_outcome(
        request, outcome, f"Reprocessing {outcome.done} video{pluralize(outcome.done)}. Earlier runs are kept."
    )
    return redirect("library")
