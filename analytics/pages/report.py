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

from ..report.blocks import Figures, anchor_of
from ..report.document import lay_out
from ..report.downloads.exporting import export
from ..report.performance import alarms_by_profile
from ..report.robustness import sweep_title
from ..results.study import find_report, save_report
from ..robustness.requesting import request_sweep


class LabellingForm(EditForm):
    source = forms.ChoiceField(label="Labels", choices=Study.LabelSource.choices)
    quorum = forms.IntegerField(min_value=1, max_value=1000, help_text="The fewest votes that decide a clip.")


def saved_id(request: SignedInRequest) -> UUID | None:
    return forms.UUIDField(required=False).clean(request.GET.get("saved"))


@for_researchers
def report_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    form = LabellingForm(request.POST or None, initial=labelling_of(study)._asdict())
    if form.is_valid():
        choose_labelling(by=request.user, study=study, **form.cleaned_data)
        return redirect("report", study_id)
    report = find_report(study, saved_id(request))
    alarms = report.figures["alarms"]
    context = {
        "study": study,
        "saved": saved_id(request),
        "document": lay_out(report, with_free_text=True),
        "alarms_by_profile": alarms_by_profile(report.figures),
        "labelling": None if saved_id(request) else _labelling_remarks(study, report.figures),
        "is_empty": report.answers.empty
        and all(found["labels"]["unlabelled"] == len(report.figures["clips"]) for found in alarms.values()),
        "ties": sum(found["bases"].get("tie", 0) for found in alarms.values()),
        "form": form,
        "saved_reports": study.saved_reports.defer("figures"),
    }
    return render(request, "analytics/report.html", context)


def _labelling_remarks(study: Study, figures: Figures) -> dict[str, Any]:
    """What a researcher may want to change about the labels, since nothing changes them for her."""
    source, quorum = labelling_of(study)
    is_imported = source == Study.LabelSource.IMPORTED
    has_votes = any(clip[alarm]["yes"] or clip[alarm]["no"] for clip in figures["clips"] for alarm in figures["alarms"])
    return {
        "quorum": quorum,
        "has_unused_votes": is_imported and has_votes,
        "unused_imports": 0 if is_imported or has_votes else clips_with_imported_labels(study),
        "usual_quorum": quorum if is_imported else usual_quorum(study),
    }


@for_researchers
def download(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study, kind = managed_study(request, study_id), request.GET.get("kind", "pdf")
    report = find_report(study, saved_id(request))
    return export(by=request.user, study=study, report=report, kind=kind, identifying="identifying" in request.GET)


@require_POST
@for_researchers
def save(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    saved = save_report(by=request.user, study=managed_study(request, study_id))
    return redirect(f"../?saved={saved.pk}")


@for_researchers
def robustness_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    if request.method == "POST":
        request_sweep(
            by=request.user, study=study, profile=request.POST.get("profile", ""), downscale="downscale" in request.POST
        )
        return redirect("robustness", study_id)
    sweeps = list(study.sweeps.select_related("job"))
    linked = [(sweep, anchor_of(sweep_title(sweep.profile_name))) for sweep in sweeps]
    context = {"study": study, "sweeps": linked, "busy": any(sweep.job.is_pending for sweep in sweeps)}
    return render(request, "analytics/robustness.html", context | {"profiles": profiles_of(request.user)})
