"""The pages for a study's clips, its settings and its team."""

from copy import copy
from typing import cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm, refusals_shown_in
from accounts.models import User
from processing.library.filters import VideoFilter
from processing.models import Video
from processing.pages.selection import selected_videos

from ..design import clips, studies
from ..models import Study
from .event_choice import EventChoiceForm
from .studies import managed_study

PAGE_SIZE = 100
PRACTICE_CHOICES = 300  # the most videos that are offered as the practice clip


class SettingsForm(EditForm, EventChoiceForm):
    """A draft's settings, except for the questionnaire, which has a page of its own."""

    practice_run_id = forms.TypedChoiceField(label="Practice clip", coerce=UUID, empty_value=None, required=False)

    class Meta:
        model = Study
        fields = [name for name in studies.SETTINGS if name not in ("questionnaire", "practice_run")]
        widgets = {"consent_text": forms.Textarea({"rows": 12})}

    def offer_practice_clips(self, names: dict[UUID, str]) -> None:
        """Sets the choices of practice clip: the built-in one, then these videos' names by their runs' ids."""
        field = cast(forms.TypedChoiceField, self.fields["practice_run_id"])
        field.choices = [("", "A drawn clip that comes with AURA"), *names.items()]


@for_researchers
def clips_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the study's clips and, for a draft, the videos that could be added. A POST adds or removes clips."""
    study = managed_study(request, study_id)
    candidates = _clip_candidates(request.user, study)
    if request.method == "POST":
        _change_clips(request, study, candidates)
        return redirect(request.get_full_path())
    listed = study.clips.select_related("run__video").defer("run__result")
    matching = VideoFilter(request.GET, candidates)
    context = {
        "study": study,
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        "profiles": study.clips.order_by("run__profile_name").values_list("run__profile_name", flat=True).distinct(),
        "filters": matching.form,
        "candidates": None,
    }
    if study.status == Study.Status.DRAFT:
        context["candidates"] = Paginator(matching.qs.prefetch_related("latest_run"), PAGE_SIZE).page(1)
    return render(request, "evaluation/clips.html", context)


def _clip_candidates(user: User, study: Study) -> QuerySet[Video]:
    """The videos in the researcher's library that the study could have as clips and does not have yet."""
    candidates = Video.objects.visible_to(user).exclude(pk__in=clips.videos_of(study))
    for condition in clips.unfit_for(study).values():
        candidates = candidates.exclude(condition)
    return candidates


def _change_clips(request: SignedInRequest, study: Study, candidates: QuerySet[Video]) -> None:
    """Removes the video that `remove` names, or all of them. Without that field, adds the selected candidates."""
    if removed := request.POST.get("remove"):
        unwanted = clips.videos_of(study)
        if removed != "all":
            unwanted = unwanted.filter(pk=removed)
        clips.remove_clips(by=request.user, study=study, videos=unwanted.values_list("pk", flat=True))
    else:
        selected = selected_videos(request, candidates.order_by("name", "created_at"))
        clips.add_clips(by=request.user, study=study, videos=selected)


@for_researchers
def settings_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the study's settings and team. A POST saves the settings that the researcher changed."""
    study = managed_study(request, study_id)
    # The form gets a copy, because validating it writes the typed values into its instance.
    form = SettingsForm(request.POST or None, instance=copy(study), initial={"practice_run_id": study.practice_run_id})
    form.offer_practice_clips(_practice_clips(request.user, study))
    if form.is_valid():
        with refusals_shown_in(form):
            studies.change_study(by=request.user, study=study, **form.as_settings(form.changes))
            messages.success(request, "Saved.")
            return redirect("study-settings", study_id)
    return render(request, "evaluation/settings.html", {"study": study, "form": form})


def _practice_clips(user: User, study: Study) -> dict[UUID, str]:
    """The names of the videos that could be the practice clip, by their runs' ids. The present one is among them."""
    spare = studies.practice_candidates(user).exclude(pk__in=clips.videos_of(study))
    names = dict(spare.values_list("latest_run", "name")[:PRACTICE_CHOICES])
    if study.practice_run:
        names[study.practice_run.pk] = study.practice_run.video.name
    return names


@require_POST
@for_researchers
def change_team(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Removes the teammate whose address is in `remove`, or else adds the one in `email`."""
    study = managed_study(request, study_id)
    email = request.POST.get("remove") or request.POST.get("email", "")
    studies.set_teammate(by=request.user, study=study, email=email, is_member="remove" not in request.POST)
    return redirect("study-settings", study_id)
