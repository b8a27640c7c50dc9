"""The list of videos, one video's page, and reprocessing from either."""

from collections import defaultdict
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

from ..library.attributes import details_of
from ..library.filters import VideoFilter
from ..models import Run, Video
from ..runs.profiles import profiles_of
from ..runs.reprocessing import reprocess_videos
from ..vision.video.probe import LIMITS
from .bed import bed_facts
from .selection import selected_videos, tell_outcome

PAGE_SIZE = 48
EPISODES_SHOWN = 100  # of each event


class RetentionForm(EditForm):
    """The date after which a video's footage is deleted. A blank keeps it."""

    day = forms.DateField(label="Delete the footage after", required=False, widget=forms.DateInput({"type": "date"}))


def visible_video(request: SignedInRequest, video_id: UUID) -> Video:
    """The video with its latest job and run. Raises Http404 if the user may not see it."""
    return get_object_or_404(Video.objects.visible_to(request.user).with_state(), pk=video_id)


@for_researchers
def library_page(request: SignedInRequest) -> HttpResponse:
    """Shows a page of the videos that match the filters, with the form for uploading more."""
    videos = VideoFilter(request.GET, Video.objects.visible_to(request.user))
    page = Paginator(videos.qs.with_state(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "filters": videos.form,
        "page": page,
        "busy": any(video.latest_job and video.latest_job.is_pending for video in page),
        "limits": LIMITS,
        "footages": Video.Footage.choices,
        "profiles": profiles_of(request.user),
        "prompt": request.user.prompts.filter(pk__in=request.GET.getlist("prompt", [])).first(),
    }
    return render(request, "processing/library.html", context)


@for_researchers
def video_page(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    """Shows a video with the run that the query names, or else with its latest."""
    video = visible_video(request, video_id)
    runs = list(video.runs.all())
    run = next((run for run in runs if str(run.pk) == request.GET.get("run")), video.latest_run)
    context = {
        "bed": bed_facts(request.user, video, run),
        "described": details_of(video),
        "video": video,
        "is_in_control": video.is_controlled_by(request.user),
        "delete_question": _delete_question(video),
        "retention": RetentionForm(initial={"day": video.delete_after}),
        "run": run,
        "runs": runs,
        "profiles": profiles_of(request.user),
    }
    if run:
        context |= _findings_of(run)
    elif video.is_recording:  # It has no playable version, so its bed is drawn on a clip's.
        context["first_clip"] = video.cut_clips.visible_to(request.user).exclude(clean="").order_by("offset").first()
    return render(request, "processing/video.html", context)


def _findings_of(run: Run) -> dict[str, Any]:
    """What the page says about the run's alarms and boxes."""
    scene = run.result.get("scene", {})
    unobservable = defaultdict(list)  # the events' names, by reason
    for event in run.events:
        if reason := run.result[event.key].get("reason"):
            unobservable[reason].append(event.name.lower())
    return {
        "episodes": [
            (event, event.describe(episode), episode)
            for event in run.events
            for episode in run.episodes_of(event)[:EPISODES_SHOWN]
        ],
        "unobservable": list(unobservable.items()),
        "has_boxes": bool(scene.get("model") or scene.get("found")),
        "has_tracker_boxes": "tracker" in run.result and bool(run.scene),
    }


def _delete_question(video: Video) -> str:
    count = video.cut_clips.count()
    if not count:
        return "Delete this video and all its runs?"
    clips = f"{count} clip{pluralize(count)}"
    if video.footage == Video.Footage.SYNTHETIC:
        return f"Delete this recording, but keep its {clips}?"
    return f"Delete this recording and its {clips}?"


@require_POST
@for_researchers
def retry_video(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    """Reprocesses one video with the chosen profile, or with its last."""
    reprocess_videos(by=request.user, videos=[visible_video(request, video_id).pk], profile=request.POST.get("profile"))
    return redirect("video", video_id)


@require_POST
@for_researchers
def reprocess_selection(request: SignedInRequest) -> HttpResponse:
    """Reprocesses the selected videos, and says which were left out."""
    outcome = reprocess_videos(by=request.user, videos=selected_videos(request), profile=request.POST.get("profile"))
    tell_outcome(
        request, outcome, f"Reprocessing {outcome.done} video{pluralize(outcome.done)}. Earlier runs are kept."
    )
    return redirect("library")
