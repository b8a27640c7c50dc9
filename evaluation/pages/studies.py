"""The list of studies, a study's overview and life cycle, and what all of a study's pages share."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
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
from ..raters.progress import RaterState, flags_of, state_of, with_progress
from .event_choice import EventChoiceForm


class NewStudyForm(EventChoiceForm):
    """The few settings that a new study is asked for."""

    class Meta:
        model = Study
        fields = ["name", "protocol"]
        widgets = {"protocol": forms.RadioSelect}


def managed_study(request: SignedInRequest, study_id: UUID) -> Study:
    """The study with this id. Raises Http404 unless the signed-in user manages it."""
    return get_object_or_404(Study.objects.managed_by(request.user), pk=study_id)


@contextmanager
def refusals_as_messages(request: SignedInRequest) -> Iterator[None]:
    """If the action in this block refuses, the reason becomes a message and the view goes on after the block.

    The view can then show its page again with all that was typed, which the middleware's redirect would lose.
    """
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))


@for_researchers
def study_list(request: SignedInRequest) -> HttpResponse:
    """Shows the researcher's studies, and the state of the demo that they last asked for."""
    listed = Study.objects.managed_by(request.user).annotate(clip_count=Count("clips")).order_by("-created_at")
    demo = Job.objects.filter(kind=DemoJob.key, requested_by=request.user).order_by("created_at").last()
    context = {"studies": listed.defer("questionnaire", "consent_text"), "demo": demo}
    return render(request, "evaluation/studies.html", context)


@require_POST
@for_researchers
def add_demo(request: SignedInRequest) -> HttpResponse:
    """Queues the building of a demo study."""
    request_demo(by=request.user)
    return redirect("home")


@for_researchers
def new_study(request: SignedInRequest) -> HttpResponse:
    """Creates a draft, and goes on to the choice of its clips."""
    form = NewStudyForm(request.POST or None)
    if form.is_valid():
        study = studies.create_study(by=request.user, **form.as_settings(form.cleaned_data))
        return redirect("study-clips", study.pk)
    return render(request, "evaluation/new_study.html", {"form": form})


@for_researchers
def study_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the study's overview: its raters' progress and flags, and how its clips are faring."""
    study = managed_study(request, study_id)
    raters = list(with_progress(study))
    flags = flags_of(raters)
    states = Counter(map(state_of, raters))
    counts = clip_counts(study)
    context = {
        "study": study,
        "raters": [(rater, state_of(rater), flags[rater.number], invitation_link(rater)) for rater in raters],
        "finished": states[RaterState.FINISHED],
        "withdrawn": states[RaterState.WITHDRAWN],
        "taking_part": len(raters) - states[RaterState.WITHDRAWN],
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
    """The counts of the clips that would not play for someone, with their videos loaded."""
    unplayable = [count for count in counts if count.would_not_play]
    prefetch_related_objects([count.clip for count in unplayable], "run__video")
    return unplayable


@for_researchers
def ethics_packet(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the study's description for an ethics board."""
    study = managed_study(request, study_id)
    return render(request, "evaluation/packet.html", {"study": study} | packet_facts(study))


@require_POST
@for_researchers
def open_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Opens or reopens the study."""
    studies.open_study(by=request.user, study=managed_study(request, study_id))
    return redirect("study", study_id)


@require_POST
@for_researchers
def close_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Closes the study."""
    studies.close_study(by=request.user, study=managed_study(request, study_id))
    return redirect("study", study_id)


@require_POST
@for_researchers
def copy_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Copies the study and goes to the copy, with a warning if that could not have the practice clip."""
    study = managed_study(request, study_id)
    copy = studies.copy_study(by=request.user, study=study)
    if study.practice_run and not copy.practice_run:
        messages.warning(request, "The copy has the drawn practice clip, since the other is not shared with you.")
    return redirect("study", copy.pk)


@require_POST
@for_researchers
def delete_study(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Deletes a draft or a demo, and says what went with it."""
    study = managed_study(request, study_id)
    studies.delete_study(by=request.user, study=study)
    rest = "with its raters and the drawn videos that no other study uses" if study.is_demo else "but not its videos"
    messages.success(request, f"Deleted “{study.name}”, {rest}.")
    return redirect("home")
