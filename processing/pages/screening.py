"""Screening videos one by one, and the composition of the library that results."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..library.attributes import composition, details_of
from ..library.filters import VideoFilter
from ..library.screening import STAGE_DUE, STAGES, screen_video, screening_figures, undo_screening
from ..models import Video
from .library import visible_video


@for_researchers
def screening_page(request: SignedInRequest) -> HttpResponse:
    """Shows the video that the query names, or else the oldest that waits for the chosen stage."""
    ready = Video.objects.visible_to(request.user).exclude(clean="").order_by("created_at")
    queues = {stage: ready.filter(screened=state) for state, stage in STAGE_DUE.items()}
    stage = 2 if request.GET.get("stage") == "2" else 1
    video = ready.filter(pk__in=request.GET.getlist("video", [])).first() or queues[stage].first()
    if video:
        stage = STAGE_DUE.get(video.screened, stage)
    question, reasons = STAGES[stage]
    context = {
        "video": video,
        "is_due": video and video.screened in STAGE_DUE,
        "described": video and details_of(video),
        "stage": stage,
        "question": question,
        "reasons": reasons,
        "waiting": {stage: queue.count() for stage, queue in queues.items()},
    }
    return render(request, "processing/screening.html", context)


@require_POST
@for_researchers
def screen(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    """Records a decision and brings the stage's next video, or undoes this video's screening and shows it again."""
    video = visible_video(request, video_id)
    given = request.POST
    if "undo" in given:
        undo_screening(by=request.user, video=video)
        return redirect(f"{reverse('screening')}?video={video.pk}")
    stage = 2 if given.get("stage") == "2" else 1
    reason = given.get("reason") or given.get("other", "")
    screen_video(by=request.user, video=video, stage=stage, accept="accept" in given, reason=reason)
    return redirect(f"{reverse('screening')}?stage={stage}")


@for_researchers
def composition_page(request: SignedInRequest) -> HttpResponse:
    """Shows Table 1 for the videos that match the filters and were not rejected, with the screening's figures."""
    videos = VideoFilter(request.GET, Video.objects.visible_to(request.user).study_material())
    kept = list(videos.qs.exclude(screened=Video.Screened.REJECTED).order_by().values_list("attributes", flat=True))
    context = {
        "filters": videos.form,
        "total": len(kept),
        "groups": composition(kept),
        "screening": screening_figures(videos.qs),
    }
    return render(request, "processing/composition.html", context)
