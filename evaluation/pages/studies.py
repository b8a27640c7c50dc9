"""The list of studies, and a study's overview and life cycle."""

from collections import Counter, defaultdict
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.mail import can_mail
from processing.models import Job

from ..demo.request import DemoJob, request_demo
from ..design import studies
from ..design.packet import packet_facts
from ..design.withholding import withheld_clips
from ..models import Clip, Study
from ..raters.assignment import expected_minutes
from ..raters.clip_counts import ClipCount, clip_counts
from ..raters.invitations import invitation_link
from ..raters.progress import flags_of, state_of, with_progress


class NewStudyForm(forms.ModelForm):
    class Meta:
        model = Study
        fields = ["name", "protocol"]
        widgets = {"protocol": forms.RadioSelect}


def managed_study(request: SignedInRequest, study_id: UUID) -> Study:
    return get_object_or_404(Study.objects.managed_by(request.user), pk=study_id)


@for_researchers
def study_list(request: SignedInRequest) -> HttpResponse:
    listed = Study.objects.managed_by(request.user).annotate(clip_count=Count("clips")).order_by("-created_at")
    demo = Job.objects.filter(kind=DemoJob.key, requested_by=request.user).order_by("created_at").last()
    return render(
        request, "evaluation/studies.html", {"studies": listed.defer("questionnaire", "consent_text"), "demo": demo}
    )


@require_POST
@for_researchers
def add_demo(request: SignedInRequest) -> HttpResponse:
    request_demo(by=request.user)
    return redirect("home")


@for_researchers
def new_study(request: SignedInRequest) -> HttpResponse:
    form = NewStudyForm(request.POST or None)
    if form.is_valid():
        return redirect("study-clips", studies.create_study(by=request.user, **form.cleaned_data).pk)
    return render(request, "evaluation/new_study.html", {"form": form})


@for_researchers
def study_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    raters = list(with_progress(study))
    flags, states = flags_of(raters), Counter(map(state_of, raters))
    counts = clip_counts(study)
    context = {
        "study": study,
        "raters": [(rater, state_of(rater), flags[rater.number], invitation_link(rater)) for rater in raters],
        "finished": states["Finished"],
        "withdrawn": states["Withdrawn"],
        "taking_part": len(raters) - states["Withdrawn"],
        "clip_count": len(counts),
        "ratings_per_clip": _by_ratings(counts),
        "short_of_raters": sum(count.is_short_of(study.raters_per_clip) for count in counts),
        "unplayable": _unplayable(counts),
        "withheld": {reason: list(clips) for reason, clips in withheld_clips(study).items()},
        "minutes": expected_minutes(study),
        "can_mail": can_mail(),
    }
    return render(request, "evaluation/study.html", context)


def _by_ratings(counts: list[ClipCount]) -> list[tuple[int, list[Clip]]]:
    """Each number of ratings that a clip has, the lowest first, with those clips."""
    clips = defaultdict(list)
    for count in counts:
        clips[count.ratings].append(count.clip)
    return sorted(clips.items())


def _unplayable(counts: list[ClipCount]) -> list[ClipCount]:
    unplayable = [count for count in counts if count.would_not_play]
    prefetch_related_objects([count.clip for count in unplayable], "run__video")
    return unplayable


@for_researchers
def ethics_packet(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    return render(request, "evaluation/packet.html", {"study": study} | packet_facts(study))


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
def copy_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    copy = studies.copy_study(by=request.user, study=study)
    if study.practice_run and not copy.practice_run:
        messages.warning(request, "The copy has the drawn practice clip, since the other is not shared with you.")
    return redirect("study", copy.pk)


@require_POST
@for_researchers
def delete_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    studies.delete_study(by=request.user, study=study)
    rest = "with its raters and the drawn videos that no other study uses" if study.is_demo else "but not its videos"
    messages.success(request, f"Deleted “{study.name}”, {rest}.")
    return redirect("home")
