"""Watching and signing off real footage, blurring it more, and its retention date."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..library.filters import VideoFilter
from ..library.privacy import WATCHED_ENOUGH, awaiting_sign_off, revoke_sign_off, set_retention, sign_off
from ..models import Video
from ..runs.reprocessing import blur_more
from .library import RetentionForm, visible_video
from .selection import selected_videos


@require_POST
@for_researchers
def change_privacy(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    """Does what the form's `do` asks: revokes the sign-off, blurs the clip more, or sets its retention date."""
    video = visible_video(request, video_id)
    given = request.POST
    match given.get("do"):
        case "revoke":
            revoke_sign_off(by=request.user, video=video)
            messages.success(request, "The sign-off is revoked. No rater can see this clip now.")
        case "blur":
            blur_more(by=request.user, video=video, strength=forms.FloatField().clean(given.get("strength")))
            if "queue" in given:  # It came from the sign-off page, and this is that page's query.
                messages.success(request, f"“{video.name}” is being blurred more, and will then wait here again.")
                return redirect(f"{reverse('sign-off')}?{QueryDict(given['queue']).urlencode()}")
        case "retention":
            _save_retention_form(request, video)
    return redirect("video", video_id)


def _save_retention_form(request: SignedInRequest, video: Video) -> None:
    form = RetentionForm(request.POST, initial={"day": video.delete_after})
    if not form.is_valid():
        raise ValidationError(list(form.errors["day"]))
    if "day" in form.changes:
        set_retention(by=request.user, video=video, day=form.changes["day"])


@require_POST
@for_researchers
def sign_off_selection(request: SignedInRequest) -> HttpResponse:
    """Leads to the page that plays the selected clips one by one. It signs nothing off itself."""
    selected = selected_videos(request)
    query = request.GET.copy()
    query.pop("page", None)
    if "everything" not in request.POST:
        query.setlist("videos", list(map(str, selected)))
    return redirect(f"{reverse('sign-off')}?{query.urlencode()}")


@for_researchers
def sign_off_page(request: SignedInRequest) -> HttpResponse:
    """Plays one of the clips that wait, among those that the query names or matches. Signing it off brings the next."""
    if request.method == "POST":
        return _sign_off_played_clip(request)
    videos = VideoFilter(request.GET, Video.objects.visible_to(request.user)).qs
    if named := request.GET.getlist("videos"):
        videos = videos.filter(pk__in=named)
    page = Paginator(awaiting_sign_off(videos).order_by("name", "pk"), 1).get_page(request.GET.get("page"))
    video = page[0] if page else None
    context = {
        "page": page,
        "video": video,
        "watched_enough": WATCHED_ENOUGH,
        "is_in_control": video is not None and video.is_controlled_by(request.user),
    }
    return render(request, "processing/sign_off.html", context)


def _sign_off_played_clip(request: SignedInRequest) -> HttpResponse:
    video = visible_video(request, forms.UUIDField().clean(request.POST.get("video")))
    watched = forms.FloatField(min_value=0, max_value=1, required=False).clean(request.POST.get("watched"))
    sign_off(by=request.user, video=video, watched=watched or 0, footage=request.POST.get("footage", ""))
    messages.success(request, f"Signed off “{video.name}”.")
    return redirect(request.get_full_path())
