"""The clips behind a figure: a cell of the confusion matrix, or the ties that wait for a decision."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest, for_researchers
from evaluation.design.labelling import labelling_of
from evaluation.pages.studies import managed_study
from processing.vision.alarms.events import EVENTS

from ..results.labels import adjudicate
from ..results.study import current_report, find_report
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
LABELS = {"positive": True, "negative": False}
DECISIONS = {"yes": True, "no": False}
WITHOUT_MAJORITY = ("tie", "adjudicated", "no_quorum")


@for_researchers
def cell_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """The clips of one `cell`, if need be only those with one `label` or scored by one `profile`."""
    study, asked = managed_study(request, study_id), request.GET
    alarm, cell, label = asked.get("alarm", next(iter(EVENTS))), asked.get("cell", "tp"), asked.get("label", "")
    if alarm not in EVENTS or cell not in CELL_TITLES or label not in ("", *LABELS):
        raise Http404
    figures = find_report(study, saved_id(request)).figures
    title = f"{alarm.title()}: {CELL_TITLES[cell]}"
    clips = [clip for clip in figures["clips"] if clip[alarm]["cell"] == cell]
    if label:
        title += f" labelled {label}"
        clips = [clip for clip in clips if clip[alarm]["label"] is LABELS[label]]
    if profile := asked.get("profile"):
        numbers = next((each["clips"] for each in figures.get("by_profile", ()) if each["profile"] == profile), None)
        if numbers is None:
            raise Http404
        title += f", scored by {profile}"
        clips = [clip for clip in clips if clip["number"] in numbers]
    page = Paginator([(clip, clip[alarm]) for clip in clips], PAGE_SIZE).get_page(asked.get("page"))
    return render(request, "analytics/cell.html", {"study": study, "title": title, "page": page})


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
        (clip, alarm, clip[alarm]) for clip in clips for alarm in EVENTS if clip[alarm]["basis"] in WITHOUT_MAJORITY
    ]
    # Ties come first. The order rests on the votes alone, so that a decision moves no card.
    quorum = labelling_of(study).quorum
    cases.sort(key=lambda case: case[2]["yes"] + case[2]["no"] < quorum)
    return render(
        request,
        "analytics/adjudication.html",
        {"study": study, "page": Paginator(cases, PAGE_SIZE).get_page(request.GET.get("page"))},
    )
