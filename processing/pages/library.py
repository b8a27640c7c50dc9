from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from .. import library
from ..filters import VideoFilter
from ..models import Video
from ..preparing.attributes import described
from ..profiles import profiles_of
from ..vision.bed_region import WHOLE_PICTURE, BedRegion
from ..vision.probe import LIMITS
from .selection import selected_videos

PAGE_SIZE = 48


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
            "may_delete": video.may_be_deleted_by(request.user),
            "run": run,
            "runs": runs,
            "profiles": profiles_of(request.user),
        },
    )


@require_POST
@for_researchers
def retry_video(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    library.reprocess_videos(
        by=request.user, videos=[visible_video(request, video_id).pk], profile=request.POST.get("profile")
    )
    return redirect("video", video_id)


@require_POST
@for_researchers
def delete_video(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    video = visible_video(request, video_id)
    library.delete_video(by=request.user, video=video)
    messages.success(request, f"Deleted “{video.name}”.")
    return redirect("library")


@require_POST
@for_researchers
def reprocess_selection(request: SignedInRequest) -> HttpResponse:
    jobs = library.reprocess_videos(
        by=request.user, videos=selected_videos(request), profile=request.POST.get("profile")
    )
    messages.success(request, f"Reprocessing {len(jobs)} video{pluralize(jobs)}. Earlier runs are kept.")
    return redirect("library")
