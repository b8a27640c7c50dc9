"""The clips behind a figure: a cell of the confusion matrix, or the ties that wait for a decision."""

from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest, for_researchers
from evaluation.design.labelling import labelling_of
from evaluation.pages.studies import managed_study
from processing.vision.alarms.events import EVENTS, Event

from ..results.labels import adjudicate
from ..results.schema import ClipRow, Judgement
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


class Case(NamedTuple):
    """One label that a researcher may decide."""

    clip: ClipRow
    event: Event
    judgement: Judgement


@for_researchers
def cell_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Plays the clips in one `cell` of one `alarm`, if need be only those with one `label` or of one `profile`."""
    study = managed_study(request, study_id)
    results = find_report(study, saved_id(request)).results
    key = request.GET.get("alarm", next(iter(results.alarms)))
    cell = request.GET.get("cell", "tp")
    label = request.GET.get("label", "")
    if key not in results.alarms or cell not in CELL_TITLES or label not in ("", *LABELS):
        raise Http404
    title = f"{EVENTS[key].name}: {CELL_TITLES[cell]}"
    clips = [clip for clip in results.clips if clip.judgements[key].cell == cell]
    if label:
        title += f" labelled {label}"
        clips = [clip for clip in clips if clip.judgements[key].label is LABELS[label]]
    if profile := request.GET.get("profile"):
        numbers_by_profile = {scored.profile: scored.clips for scored in results.by_profile}
        if profile not in numbers_by_profile:
            raise Http404
        title += f", scored by {profile}"
        clips = [clip for clip in clips if clip.number in numbers_by_profile[profile]]
    page = Paginator([(clip, clip.judgements[key]) for clip in clips], PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "analytics/cell.html", {"study": study, "title": title, "page": page})


@for_researchers
def adjudication_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Lists the labels for which the raters have no majority, and takes the researcher's decision on one."""
    study = managed_study(request, study_id)
    if request.method == "POST":
        number = request.POST.get("clip", "")
        clip = get_object_or_404(study.clips, number=number if number.isdecimal() else 0)
        label = DECISIONS.get(request.POST.get("label", ""))
        adjudicate(by=request.user, clip=clip, event=request.POST.get("alarm", ""), label=label)
        return redirect(request.get_full_path())
    cases = [
        Case(row, EVENTS[key], judgement)
        for row in current_report(study).results.clips
        for key, judgement in row.judgements.items()
        if judgement.basis in WITHOUT_MAJORITY
    ]
    # Ties come first. The order rests on the votes alone, so that a decision moves no card.
    quorum = labelling_of(study).quorum
    cases.sort(key=lambda case: case.judgement.yes + case.judgement.no < quorum)
    page = Paginator(cases, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "analytics/adjudication.html", {"study": study, "page": page})
