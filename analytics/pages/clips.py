"""The clips behind a figure: a cell of the confusion matrix, or the ties that wait for a decision."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest, for_researchers
from evaluation.pages.studies import managed_study
from processing.vision.rules.readings import ALARMS

from ..labels import adjudicate
from ..report import current_report, find_report
from .report import saved_id

PAGE_SIZE = 12
CELL_TITLES = {
    "tp": "true positives",
    "fp": "false alarms",
    "fn": "missed events",
    "tn": "true negatives",
    "unobservable": "unobservable clips",
    "unlabelled": "unlabelled clips",
}
DECISIONS = {"yes": True, "no": False}
UNDECIDED = ("tie", "adjudicated", "no_quorum")  # in the order shown


@for_researchers
def cell_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study, alarm, cell = (
        managed_study(request, study_id),
        request.GET.get("alarm", ALARMS[0]),
        request.GET.get("cell", "tp"),
    )
    if alarm not in ALARMS or cell not in CELL_TITLES:
        raise Http404
    clips = [
        (clip, clip[alarm])
        for clip in find_report(study, saved_id(request)).figures["clips"]
        if clip[alarm]["cell"] == cell
    ]
    page = Paginator(clips, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(
        request, "analytics/cell.html", {"study": study, "title": f"{alarm.title()}: {CELL_TITLES[cell]}", "page": page}
    )


@for_researchers
def adjudication_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    if request.method == "POST":
        number = request.POST.get("clip", "")
        clip = get_object_or_404(study.clips, number=number if number.isdecimal() else 0)
        adjudicate(
            by=request.user,
            clip=clip,
            alarm=request.POST.get("alarm", ""),
            label=DECISIONS.get(request.POST.get("label", "")),
        )
        return redirect(request.get_full_path())
    clips = current_report(study).figures["clips"]
    cases = [
        (clip, alarm, clip[alarm])
        for basis in UNDECIDED
        for clip in clips
        for alarm in ALARMS
        if clip[alarm]["basis"] == basis
    ]
    return render(
        request,
        "analytics/adjudication.html",
        {"study": study, "page": Paginator(cases, PAGE_SIZE).get_page(request.GET.get("page"))},
    )
