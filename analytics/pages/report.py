"""A study's report, its downloads and its robustness analyses."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm
from evaluation.design.labelling import choose_labelling, clips_with_imported_labels, labelling_of, usual_quorum
from evaluation.models import Study
from evaluation.pages.studies import managed_study
from processing.runs.profiles import profiles_of

from ..report.blocks import anchor_of
from ..report.document import lay_out
from ..report.downloads.exporting import export
from ..report.performance import alarms_by_profile
from ..report.robustness import robustness_title
from ..results.schema import Results
from ..results.study import find_report, save_report
from ..robustness.requesting import request_robustness_analysis


class LabellingForm(EditForm):
    """Where the study's reference labels come from."""

    source = forms.ChoiceField(label="Labels", choices=Study.LabelSource.choices)
    quorum = forms.IntegerField(min_value=1, max_value=1000, help_text="The fewest votes that decide a clip.")


def saved_id(request: SignedInRequest) -> UUID | None:
    """The saved report that the query string asks for, if any. Refuses a malformed id."""
    return forms.UUIDField(required=False).clean(request.GET.get("saved"))


@for_researchers
def report_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the current report or a saved one, and takes the researcher's choice of labels."""
    study = managed_study(request, study_id)
    form = LabellingForm(request.POST or None, initial=labelling_of(study)._asdict())
    if form.is_valid():
        choose_labelling(by=request.user, study=study, **form.cleaned_data)
        return redirect("report", study_id)
    saved = saved_id(request)
    report = find_report(study, saved)
    results = report.results
    has_labels = any(found.labels.positive or found.labels.negative for found in results.alarms.values())
    context = {
        "study": study,
        "saved": saved,
        "document": lay_out(report, with_free_text=True),
        "alarms_by_profile": alarms_by_profile(results),
        "labelling": None if saved else _labelling_remarks(study, results),
        "is_empty": report.answers.empty and not has_labels,
        "ties": results.labels_with_basis("tie"),
        "form": form,
        "saved_reports": study.saved_reports.defer("figures"),
    }
    return render(request, "analytics/report.html", context)


def _labelling_remarks(study: Study, results: Results) -> dict[str, Any]:
    """What a researcher may want to change about the labels, since nothing changes them unasked."""
    source, quorum = labelling_of(study)
    is_imported = source == Study.LabelSource.IMPORTED
    has_votes = any(judgement.yes or judgement.no for clip in results.clips for judgement in clip.judgements.values())
    return {
        "quorum": quorum,
        "has_unused_votes": is_imported and has_votes,
        "unused_imports": 0 if is_imported or has_votes else clips_with_imported_labels(study),
        "usual_quorum": quorum if is_imported else usual_quorum(study),
    }


@for_researchers
def download(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Sends the current report or a saved one as a file."""
    study = managed_study(request, study_id)
    report = find_report(study, saved_id(request))
    kind = request.GET.get("kind", "pdf")
    return export(by=request.user, study=study, report=report, kind=kind, identifying="identifying" in request.GET)


@require_POST
@for_researchers
def save(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Freezes the current report, and goes to the frozen one."""
    saved = save_report(by=request.user, study=managed_study(request, study_id))
    return redirect(f"../?saved={saved.pk}")


@for_researchers
def robustness_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Lists the study's robustness analyses, and starts another."""
    study = managed_study(request, study_id)
    if request.method == "POST":
        profile, downscale = request.POST.get("profile", ""), "downscale" in request.POST
        request_robustness_analysis(by=request.user, study=study, profile=profile, downscale=downscale)
        return redirect("robustness", study_id)
    analyses = list(study.robustness_analyses.select_related("job"))
    context = {
        "study": study,
        "analyses": [(analysis, anchor_of(robustness_title(analysis.profile_name))) for analysis in analyses],
        "busy": any(analysis.state.is_pending for analysis in analyses),
        "profiles": profiles_of(request.user),
    }
    return render(request, "analytics/robustness.html", context)
