from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..library import blur_more
from ..privacy import set_retention, sign_off
from .library import visible_video
from .selection import selected_videos


@require_POST
@for_researchers
def change_privacy(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    video, given = visible_video(request, video_id), request.POST
    match given.get("do"):
        case "sign-off":
            sign_off(by=request.user, videos=[video.pk])
        case "blur":
            blur_more(by=request.user, video=video, strength=forms.FloatField().clean(given.get("strength")))
        case "retention":
            set_retention(by=request.user, video=video, day=forms.DateField(required=False).clean(given.get("day")))
    return redirect("video", video_id)


@require_POST
@for_researchers
def sign_off_selection(request: SignedInRequest) -> HttpResponse:
    messages.success(request, f"Clips signed off: {sign_off(by=request.user, videos=selected_videos(request))}.")
    return redirect("library")
