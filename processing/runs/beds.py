"""Saying where the bed is, in one video and in the others that were cut from the same recording."""

from collections.abc import Sequence
from functools import partial

from django.core.exceptions import ValidationError
from django.db.models import Q

from accounts.audit import record
from accounts.models import User

from ..jobs.kinds import AnalysisJob
from ..jobs.queue import start_over
from ..models import Video
from ..models.videos import VideoQuerySet
from ..storage.bulk import write_in_turns
from ..vision.alarms.profiles import parse_profile
from ..vision.pose.bed_region import BedRegion
from ..vision.provenance import uses_tracker
from .reprocessing import BUSY, last_profile, queue_reprocessing, why_not_reprocess
from .rescoring import run_with_landmarks

ONLY_BLURRED = (
    "Another bed needs the sharp original, which was deleted. With “use_blurred_copy” the blurred copy is analysed "
    "instead, in which hands and small movements are harder to see."
)


def sharing_bed_with(video: Video, user: User) -> VideoQuerySet:
    """The video, its recording and that recording's clips, as far as the user may see them."""
    recording = video.source_id or video.pk
    return Video.objects.visible_to(user).filter(Q(pk=recording) | Q(source=recording))


def set_bed_region(*, by: User, video: Video, region: Sequence[float] | None, use_blurred_copy: bool = False) -> None:
    """Stores where the bed is for all that share it, and analyses them again. None goes back to the automatic choice.

    Earlier runs stay as they are, and so do the studies that use them. Refuses a region that is no part of the picture,
    a clip that can have no new run, and a bed that needs a deleted original, unless `use_blurred_copy` is set.
    """
    try:
        bed = list(BedRegion.checked(region)) if region is not None else None
    except ValueError as error:
        raise ValidationError(str(error)) from error
    family = sharing_bed_with(video, by)
    _check(video, family, bed, use_blurred_copy=use_blurred_copy)
    # The recording comes first, so a clip that is being cut either is listed here or sees the new bed by itself.
    family.filter(is_recording=True).update(bed_region=bed)
    clips = list(family.filter(is_recording=False).with_state())
    record(by, "drew the bed" if bed else "let the bed be found", video)
    write_in_turns(clips, partial(_store, bed))
    # A clip's bed may be stored already though its run lacks it, if an earlier request was cut short.
    apply_bed(by, [clip for clip in clips if clip == video or _would_change(clip, bed)], bed)


def _check(video: Video, family: VideoQuerySet, bed: list[float] | None, *, use_blurred_copy: bool) -> None:
    if not video.is_recording and (profile := last_profile(video)):
        reason = why_not_reprocess(video, profile)
        if reason not in (None, BUSY):
            raise ValidationError(f"“{video.name}”: {reason}")
    if use_blurred_copy:
        return
    for clip in family.filter(original="", footage_deleted_at=None).exclude(latest_run=None).with_state():
        profile = last_profile(clip)
        if profile and not run_with_landmarks(clip, parse_profile(profile.values), bed):
            raise ValidationError(ONLY_BLURRED)


def _store(bed: list[float] | None, clips: Sequence[Video]) -> None:
    Video.objects.filter(pk__in=[clip.pk for clip in clips]).update(bed_region=bed)


def _would_change(clip: Video, bed: list[float] | None) -> bool:
    """Whether the clip's profile heeds the bed, and its newest run, made or to come, has another."""
    profile = last_profile(clip)
    if not (profile and uses_tracker(parse_profile(profile.values))):
        return False
    if clip.latest_job and clip.latest_job.is_pending:
        return AnalysisJob.of(clip.latest_job).bed_region != bed
    return clip.latest_run is None or clip.latest_run.bed_region != bed


def apply_bed(by: User | None, clips: Sequence[Video], bed: list[float] | None) -> None:
    """Has clips analysed with the bed that their rows now hold. Those that can have no new run are left out.

    A job that is waiting or running starts over with it, which keeps the sharp original of real footage for that run.
    """
    idle = []
    for clip in clips:
        job = clip.latest_job
        if not (job and job.is_pending and start_over(job, AnalysisJob.of(job).model_copy(update={"bed_region": bed}))):
            idle.append(clip.pk)
    queue_reprocessing(by, Video.objects.filter(pk__in=idle))
