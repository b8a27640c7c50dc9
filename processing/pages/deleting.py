"""Deleting one video, or a selection after a look at what would go."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..library import deleting
from .library import visible_video
from .selection import selected_videos, tell_outcome


@require_POST
@for_researchers
def delete_video(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    """Deletes one video, with its clips if it is a real recording, and returns to the library."""
    video = visible_video(request, video_id)
    outcome = deleting.delete_video(by=request.user, video=video)
    clips = outcome.done - 1
    with_clips = f" and its {clips} clip{pluralize(clips)}" if clips else ""
    tell_outcome(request, outcome, f"Deleted “{video.name}”{with_clips}.")
    return redirect("library")


@require_POST
@for_researchers
def delete_selection(request: SignedInRequest) -> HttpResponse:
    """Shows what deleting the selected videos would do, and does it once that is confirmed.

    The confirmation carries the videos' ids, so that nothing goes which came to match a filter meanwhile.
    """
    videos = selected_videos(request)
    if "confirmed" not in request.POST:
        plan = deleting.plan_deletion(by=request.user, videos=videos)
        return render(request, "processing/delete.html", {"plan": plan})
    outcome = deleting.delete_videos(by=request.user, videos=videos)
    tell_outcome(request, outcome, f"Deleted {outcome.done} video{pluralize(outcome.done)}.")
    return redirect("library")
