from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from evaluation.pages.studies import managed_study
from processing.profiles import profiles_of

from ..exporting import export
from ..labels import choose_labelling, labelling_of
from ..layout.document import lay_out
from ..models import Labelling
from ..report import find_report, save_report
from ..sweeps import request_sweep


class LabellingForm(forms.ModelForm):
    class Meta:
        model = Labelling
        fields = ["source", "quorum"]


def saved_id(request: SignedInRequest) -> UUID | None:
    return forms.UUIDField(required=False).clean(request.GET.get("saved"))


@for_researchers
def report_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    form = LabellingForm(request.POST or None, instance=labelling_of(study))
    if form.is_valid():
        choose_labelling(by=request.user, study=study, **form.cleaned_data)
        return redirect("report", study_id)
    report = find_report(study, saved_id(request))
    alarms = report.figures["alarms"]
    context = {
        "study": study,
        "saved": saved_id(request),
        "document": lay_out(report, with_free_text=True),
        "alarms": alarms,
        "is_empty": report.answers.empty
        and all(found["labels"]["unlabelled"] == len(report.figures["clips"]) for found in alarms.values()),
        "ties": sum(found["bases"].get("tie", 0) for found in alarms.values()),
        "form": form,
        "saved_reports": study.saved_reports.defer("figures"),
    }
    return render(request, "analytics/report.html", context)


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
    context = {"study": study, "sweeps": sweeps, "busy": any(sweep.job.is_pending for sweep in sweeps)}
    return render(request, "analytics/robustness.html", context | {"profiles": profiles_of(request.user)})
