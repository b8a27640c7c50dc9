"""Asking for a robustness analysis, which also compares a profile with the alarms that were rated."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from accounts.audit import record
from accounts.models import User
from evaluation.design.locking import locked_for
from evaluation.models import Study
from processing.jobs.kinds import JobKind
from processing.jobs.queue import enqueue
from processing.models import Job, Video
from processing.runs.profiles import find_profile
from processing.runs.rescoring import run_with_landmarks
from processing.vision.alarms.profiles import Profile, parse_profile

from ..models import RobustnessAnalysis


class RobustnessJob(JobKind, frozen=True):
    """Rescores a study's clips under each variant of a profile."""

    key = "sweep"
    handler = "analytics.robustness.job.score_variants"

    study: UUID
    values: dict[str, Any]  # the profile's
    downscale: bool


@transaction.atomic
def request_robustness_analysis(*, by: User, study: Study, profile: str, downscale: bool = False) -> RobustnessAnalysis:
    """Queues an analysis of the profile with this key, in place of the study's earlier one of the same name.

    Refuses a draft, and an analysis that would need the pixels of an original that is gone.
    """
    study = locked_for(by, study)
    chosen = find_profile(by, profile)
    if study.status == Study.Status.DRAFT:
        raise ValidationError("Open the study first, so that its clips are fixed. It needs no raters for that.")
    _check_needs_no_lost_original(study, parse_profile(chosen.values), downscale=downscale)
    earlier = study.robustness_analyses.filter(profile_name=chosen.title)
    Job.objects.filter(pk__in=earlier.values("job")).delete()  # That stops it, if it is running.
    earlier.delete()
    arguments = RobustnessJob(study=study.pk, values=chosen.values, downscale=downscale)
    job = enqueue(arguments, by=by, lane=Job.Lane.REPORTS)
    record(by, "started robustness analysis", study, chosen.title)
    return study.robustness_analyses.create(profile_name=chosen.title, job=job)


def _check_needs_no_lost_original(study: Study, profile: Profile, *, downscale: bool) -> None:
    without_original = Q(run__video__original="") | Q(run__video__footage=Video.Footage.REAL)
    for clip in study.clips.filter(without_original).select_related("run__video"):
        if downscale or not run_with_landmarks(clip.run.video, profile, clip.run.bed_region):
            what = "Downscaling" if downscale else f"The {profile.method} method"
            raise ValidationError(f"{what} is unavailable: it needs sharp pixels, and {clip}'s original was deleted.")
