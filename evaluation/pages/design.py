"""A study's clips and settings."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from processing.filters import VideoFilter
from processing.models import Video
from processing.pages.selection import selected_videos
from processing.privacy import fit_for_raters

from .. import studies
from ..models import Study
from .studies import managed_study

PAGE_SIZE = 100
PRACTICE_CHOICES = 300


class SettingsForm(forms.ModelForm):
    practice_run_id = forms.TypedChoiceField(label="Practice clip", coerce=UUID, empty_value=None, required=False)

    class Meta:
        model = Study
        fields = [name for name in studies.SETTINGS if name not in ("questionnaire", "practice_run")]
        widgets = {"consent_text": forms.Textarea({"rows": 12})}


@for_researchers
def clips_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    chosen = study.clips.values_list("run__video", flat=True)
    candidates = Video.objects.visible_to(request.user).exclude(pk__in=chosen)
    for condition in studies.unfit_for(study).values():
        candidates = candidates.exclude(condition)
    if request.method == "POST":
        if "remove" in request.POST:
            videos = [video for video in chosen if request.POST["remove"] not in (str(video), "all")]
        else:
            videos = [*chosen, *selected_videos(request, candidates)]
        studies.change_study(by=request.user, study=study, videos=videos)
        return redirect("study-clips", study_id)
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
    form = SettingsForm(request.POST or None, instance=study, initial={"practice_run_id": study.practice_run_id})
    spare = (
        fit_for_raters(Video.objects.visible_to(request.user))
        .exclude(latest_run=None)
        .exclude(runs__clips__study=study)
    )
    practice = dict(spare.values_list("latest_run", "name")[:PRACTICE_CHOICES])
    if study.practice_run:
        practice[study.practice_run.pk] = study.practice_run.video.name
    form.fields["practice_run_id"].choices = [("", "A drawn clip that comes with AURA"), *practice.items()]  # type: ignore[attr-defined]
    if form.is_valid():
        try:
            given = form.cleaned_data | {"consent_text": form.cleaned_data["consent_text"].replace("\r\n", "\n")}
            studies.change_study(by=request.user, study=study, **given)
            messages.success(request, "Saved.")
            return redirect("study-settings", study_id)
        except ValidationError as refusal:
            form.add_error(None, refusal)
    return render(request, "evaluation/settings.html", {"study": study, "form": form})


@require_POST
@for_researchers
def change_team(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    email = request.POST.get("remove") or request.POST.get("email", "")
    studies.set_teammate(
        by=request.user, study=managed_study(request, study_id), email=email, is_member="remove" not in request.POST
    )
    return redirect("study-settings", study_id)
