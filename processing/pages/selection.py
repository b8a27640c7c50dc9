"""The videos that a researcher ticked in the library, or all that match its filters."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from accounts.access import SignedInRequest

from ..library.filters import VideoFilter
from ..models import Video
from ..storage.bulk import Outcome


def selected_videos(request: SignedInRequest, among: QuerySet[Video] | None = None) -> list[UUID]:
    """The ids of the selected videos, out of `among` or all that the user can see. Refuses an empty selection."""
    videos = Video.objects.visible_to(request.user) if among is None else among
    if "everything" in request.POST:
        videos = VideoFilter(request.GET, videos).qs
    else:
        videos = videos.filter(pk__in=" ".join(request.POST.getlist("videos")).split())  # A field may hold many.
    if chosen := list(videos.values_list("pk", flat=True)):
        return chosen
    raise ValidationError("Tick some videos first, or “All that match”.")


def tell_outcome(request: SignedInRequest, outcome: Outcome, success: str) -> None:
    """Shows the user on the next page what a bulk action did, and what it left out."""
    messages.success(request, success)
    for problem in outcome.problems:
        messages.warning(request, f"Left out {problem}")
