"""Queueing runs: a video's first, and more with another profile, bed region or blur."""

from collections.abc import Iterable, Sequence
from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import OuterRef, QuerySet

from accounts.audit import record, unsaved_event
from accounts.models import AuditEvent, User

from ..jobs.kinds import AnalysisJob, CuttingJob, VideoJob
from ..jobs.queue import enqueue_all
from ..models import Job, Video
from ..storage.bulk import Outcome, write_in_turns
from ..vision.alarms.profiles import DEFAULT_METHOD
from ..vision.video.blur import STRONGEST, WEAKEST
from ..vision.video.motion import PADDING_SECONDS
from .profiles import NamedProfile, find_profile

LONG_SECONDS = 300  # A longer video goes to the lane for long jobs.
BUSY = "still being processed. Try again when that is done."


def new_video_job(
    video: Video,
    *,
    by: User | None,
    profile: NamedProfile,
    padding: float = PADDING_SECONDS,
    blur_again: float | None = None,
) -> Job:
    """The job that analyses the video, or cuts it if it is a recording. It is not saved yet."""
    kind = CuttingJob if video.is_recording else AnalysisJob
    arguments = kind(
        name=profile.title, values=profile.values, bed_region=video.bed_region, padding=padding, blur_again=blur_again
    )
    is_long = video.is_recording or (video.duration or 0) > LONG_SECONDS
    return arguments.new_job(by=by, lane=Job.Lane.LONG if is_long else Job.Lane.CLIPS, video=video)


def queue_runs(jobs: Sequence[Job]) -> None:
    """Queues each job, and makes it its video's latest. The caller holds the videos' locks."""
    enqueue_all(jobs)
    its_job = Job.objects.filter(pk__in=[job.pk for job in jobs], video=OuterRef("pk")).values("pk")
    Video.objects.filter(pk__in=[job.video_id for job in jobs if job.video_id]).update(latest_job=its_job)


def reprocess_videos(*, by: User, videos: Iterable[UUID], profile: str | None = None) -> Outcome:
    """Queues a new run of each video that can have one, and raises ValidationError only if none can.

    With no profile each repeats its last, which is how a failed job is retried.
    """
    chosen = find_profile(by, profile) if profile else None
    return queue_reprocessing(by, Video.objects.visible_to(by).filter(pk__in=videos), chosen).or_refusal()


def queue_reprocessing(by: User | None, videos: QuerySet[Video], chosen: NamedProfile | None = None) -> Outcome:
    """Queues a run of each video that can have one, with the chosen profile or its last. It checks no permission."""
    default = find_profile(by, DEFAULT_METHOD)
    outcome = Outcome()
    planned = []
    for video in videos.select_related("latest_job").order_by("created_at"):
        wanted = chosen or last_profile(video) or default
        if reason := why_not_reprocess(video, wanted):
            outcome.left_out[reason].append(video.name)
        else:
            planned.append((video, _next_job(video, by, wanted)))
    write_in_turns(planned, partial(_queue_batch, by, outcome))
    return outcome


def last_profile(video: Video) -> NamedProfile | None:
    """The profile of the video's latest job or, if that job has been deleted, of its latest run."""
    if video.latest_job:
        return NamedProfile.from_job(video.latest_job)
    if video.latest_run:
        return NamedProfile.from_run(video.latest_run)
    return None


def _queue_batch(by: User | None, outcome: Outcome, batch: Sequence[tuple[Video, Job]]) -> None:
    """Locks the videos, queues the jobs of those that have got no other since the plan, and counts them."""
    held = Video.objects.filter(pk__in=[video.pk for video, _ in batch]).select_for_update()
    latest_jobs = set(held.values_list("pk", "latest_job"))
    unchanged = []
    for video, job in batch:
        if (video.pk, video.latest_job_id) in latest_jobs:
            unchanged.append((video, job))
        else:  # Another request was quicker.
            outcome.left_out[BUSY].append(video.name)
    queue_runs([job for _, job in unchanged])
    AuditEvent.objects.bulk_create(
        unsaved_event(by, "reprocessed video", video, VideoJob.of(job).name) for video, job in unchanged
    )
    outcome.done += len(unchanged)


def _next_job(video: Video, by: User | None, profile: NamedProfile) -> Job:
    """The job that reprocesses a video. It keeps the last job's padding, and a stronger blur that failed there."""
    if video.latest_job is None:
        return new_video_job(video, by=by, profile=profile)
    last = VideoJob.of(video.latest_job)
    is_blur_owed = video.latest_job.error and (last.blur_again or 0) > (video.blur_strength or 0)
    blur_again = last.blur_again if is_blur_owed else None
    return new_video_job(video, by=by, profile=profile, padding=last.padding, blur_again=blur_again)


def why_not_reprocess(video: Video, profile: NamedProfile) -> str | None:
    """The reason, for the user, that the video can have no run with this profile now, or None if it can."""
    if video.latest_job and video.latest_job.is_pending:
        return BUSY
    if video.footage_deleted_at:
        return "the footage was deleted at its retention date."
    if video.original:
        return None
    if video.is_recording:
        return "a real recording is deleted once it is cut. Reprocess its clips."
    # Whoever drew a bed that no run has, agreed to an analysis of the blurred copy.
    if not video.runs.filter(profile_values__method=profile.values["method"]).exists():
        return (
            "that needs the sharp original, which was deleted. Thresholds and zones can still change. "
            "For another method, upload the file again and choose the profile under Options."
        )
    return None


@transaction.atomic
def blur_more(*, by: User, video: Video, strength: float) -> None:
    """Queues a job that blurs an unsigned clip again. That deletes its sharper versions.

    Raises PermissionDenied unless the user may delete the video. Refuses a clip that is signed off or being processed,
    and a strength that is out of range or no greater than the present one.
    """
    if not video.is_controlled_by(by):
        raise PermissionDenied
    video = Video.objects.visible_to(by).select_for_update().get(pk=video.pk)
    is_busy = video.latest_job and video.latest_job.is_pending
    if is_busy or not (video.awaits_sign_off and video.latest_run):
        raise ValidationError("Only a processed clip that waits for its sign-off can be blurred more.")
    is_stronger = strength > (video.blur_strength or 0)
    if not (is_stronger and WEAKEST <= strength <= STRONGEST):
        raise ValidationError(f"Choose a strength above the present one, up to {STRONGEST:g}.")
    profile = NamedProfile.from_run(video.latest_run)
    queue_runs([new_video_job(video, by=by, profile=profile, blur_again=strength)])
    record(by, "blurred video more", video, f"strength {strength:g}")
