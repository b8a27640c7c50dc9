"""A study's clips and settings."""

from copy import copy
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm, refusals_shown_in
from processing.library.filters import VideoFilter
from processing.models import Video
from processing.pages.selection import selected_videos

from ..design import clips, studies
from ..models import Study
from .studies import managed_study

PAGE_SIZE = 100
PRACTICE_CHOICES = 300


class SettingsForm(EditForm, forms.ModelForm):
    practice_run_id = forms.TypedChoiceField(label="Practice clip", coerce=UUID, empty_value=None, required=False)

    class Meta:
        model = Study
        fields = [name for name in studies.SETTINGS if name not in ("questionnaire", "practice_run")]
        widgets = {"consent_text": forms.Textarea({"rows": 12})}


@for_researchers
def clips_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    chosen = clips.videos_of(study)
    candidates = Video.objects.visible_to(request.user).exclude(pk__in=chosen)
    for condition in clips.unfit_for(study).values():
        candidates = candidates.exclude(condition)
    if request.method == "POST":
        if removed := request.POST.get("remove"):
            going = chosen if removed == "all" else chosen.filter(pk=removed)
            clips.remove_clips(by=request.user, study=study, videos=going.values_list("pk", flat=True))
        else:
            videos = selected_videos(request, candidates.order_by("name", "created_at"))
            clips.add_clips(by=request.user, study=study, videos=videos)
        return redirect(request.get_full_path())
    matching = VideoFilter(request.GET, candidates)
    context = {
        "study": study,
        "page": Paginator(study.clips.select_related("run__video").defer("run__result"), PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
        "profiles": study.clips.order_by("run__profile_name").values_list("run__profile_name", flat=True).distinct(),
        "filters": matching.form,
        "candidates": Paginator(matching.qs.prefetch_related("latest_run"), PAGE_SIZE).page(1)
        if study.status == "draft"
        else None,
    }
    return render(request, "evaluation/clips.html", context)


@for_researchers
def settings_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    form = SettingsForm(request.POST or None, instance=copy(study), initial={"practice_run_id": study.practice_run_id})
    spare = studies.practice_candidates(request.user).exclude(pk__in=clips.videos_of(study))
    practice = dict(spare.values_list("latest_run", "name")[:PRACTICE_CHOICES])
    if study.practice_run:
        practice[study.practice_run.pk] = study.practice_run.video.name
    form.fields["practice_run_id"].choices = [("", "A drawn clip that comes with AURA"), *practice.items()]  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals_shown_in(form):
            studies.change_study(by=request.user, study=study, **form.changes)
            messages.success(request, "Saved.")
            return redirect("study-settings", study_id)
    return render(request, "evaluation/settings.html", {"study": study, "form": form})


@require_POST
@for_researchers
def change_team(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    email = request.POST.get("remove") or request.POST.get("email", "")
    studies.set_teammate(
        by=request.user, study=managed_study(request, study_id), email=email, is_member="remove" not in request.POST
    )
    return redirect("study-settings", study_id)
