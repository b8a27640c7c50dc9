from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from processing.models import Job, Video

from .. import invitations, studies
from ..demo.request import request_demo
from ..models import Study
from ..progress import with_progress


class NewStudyForm(forms.Form):
    name = forms.CharField(max_length=200)
    videos = forms.ModelMultipleChoiceField(Video.objects.none(), widget=forms.CheckboxSelectMultiple, label="Clips")


def managed_study(request: SignedInRequest, study_id: UUID) -> Study:
    return get_object_or_404(Study.objects.managed_by(request.user), pk=study_id)


@for_researchers
def study_list(request: SignedInRequest) -> HttpResponse:
    listed = Study.objects.managed_by(request.user).annotate(clip_count=Count("clips")).order_by("-created_at")
    demo = Job.objects.filter(kind="demo", requested_by=request.user).order_by("created_at").last()
    return render(request, "evaluation/studies.html", {"studies": listed, "demo": demo})


@require_POST
@for_researchers
def add_demo(request: SignedInRequest) -> HttpResponse:
    request_demo(by=request.user)
    return redirect("home")


@for_researchers
def new_study(request: SignedInRequest) -> HttpResponse:
    form = NewStudyForm(request.POST or None)
    ready = Video.objects.visible_to(request.user).exclude(latest_run=None)
    form.fields["videos"].queryset = ready  # type: ignore[attr-defined]
    if form.is_valid():
        videos = [video.pk for video in form.cleaned_data["videos"]]
        return redirect(
            "study", studies.create_study(by=request.user, name=form.cleaned_data["name"], videos=videos).pk
        )
    return render(request, "evaluation/new_study.html", {"form": form, "has_videos": ready.exists()})


@for_researchers
def study_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    raters = [(rater, invitations.invitation_link(rater)) for rater in with_progress(study)]
    context = {"study": study, "raters": raters, "clips": study.clips.select_related("run__video")}
    return render(request, "evaluation/study.html", context)


@require_POST
@for_researchers
def open_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    studies.open_study(by=request.user, study=managed_study(request, study_id))
    return redirect("study", study_id)


@require_POST
@for_researchers
def close_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    studies.close_study(by=request.user, study=managed_study(request, study_id))
    return redirect("study", study_id)


@require_POST
@for_researchers
def delete_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    studies.delete_study(by=request.user, study=study)
    messages.success(request, f"Deleted “{study.name}”. Its videos are still in the library.")
    return redirect("home")


@require_POST
@for_researchers
def invite(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    invitations.invite_rater(
        by=request.user, study=managed_study(request, study_id), name=request.POST.get("name", "")[:150]
    )
    return redirect("study", study_id)


@require_POST
@for_researchers
def join(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    invitations.join_as_rater(by=request.user, study=managed_study(request, study_id))
    return redirect("rate", study_id)
