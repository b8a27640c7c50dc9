"""Asking for a robustness analysis, which also compares a profile with the alarms that were rated."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from accounts.audit import record
from accounts.models import User
from evaluation.design.locking import locked_for
from evaluation.models import Study
from processing.jobs.queue import enqueue
from processing.models import Job
from processing.runs.profiles import find_profile
from processing.runs.rescoring import run_with_landmarks
from processing.vision.alarms.profiles import parse_profile

from ..models import Sweep


@transaction.atomic
def request_sweep(*, by: User, study: Study, profile: str, downscale: bool = False) -> Sweep:
    """It replaces an earlier one of the same profile."""
    study, chosen = locked_for(by, study), find_profile(by, profile)
    if study.status == Study.Status.DRAFT:
        raise ValidationError("Open the study first, so that its clips are fixed. It needs no raters for that.")
    for clip in study.clips.filter(Q(run__video__original="") | Q(run__video__footage="real")).select_related(
        "run__video"
    ):
        if downscale or not run_with_landmarks(clip.run.video, parse_profile(chosen.values), clip.run.bed_region):
            what = "Downscaling" if downscale else f"The {chosen.values['method']} method"
            raise ValidationError(f"{what} is unavailable: it needs sharp pixels, and {clip}'s original was deleted.")
    Job.objects.filter(pk__in=study.sweeps.filter(profile_name=chosen.title).values("job")).delete()
    job = enqueue(
        "sweep",
        by=by,
        lane=Job.Lane.REPORTS,
        arguments={"study": str(study.pk), "values": chosen.values, "downscale": downscale},
    )
    record(by, "started robustness analysis", study, chosen.title)
    return study.sweeps.create(profile_name=chosen.title, job=job)
