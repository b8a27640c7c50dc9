"""Adding, reprocessing and deleting videos."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError

from accounts.access import require_researcher
from accounts.audit import record
from accounts.models import User

from .files import delete_folder, store
from .jobs.queue import enqueue
from .models import Job, Video
from .preparing.describing import inherit, own_prompt
from .profiles import NamedProfile, find_profile
from .vision.bed_region import BedRegion
from .vision.hashing import file_hash
from .vision.probe import BadVideo, open_video
from .vision.profiles import DEFAULT_METHOD


def add_video(
    *, by: User | None, path: Path, name: str, profile: str = DEFAULT_METHOD, prompt: UUID | None = None
) -> tuple[Video, bool]:
    """Takes the file at `path`. Returns the video and whether it is new; `by` is None for a command."""
    if by:
        require_researcher(by)
    chosen = find_profile(by, profile)
    try:
        open_video(path).container.close()
    except BadVideo as refusal:
        raise ValidationError(str(refusal)) from refusal
    video = Video(owner=by, name=name[-255:], sha256=file_hash(path), size_bytes=path.stat().st_size)
    if by and prompt:
        inherit(video, own_prompt(by, prompt))
    # Only her own: a match elsewhere would tell her what another study holds.
    duplicates = Video.objects.filter(owner=by, sha256=video.sha256)
    if known := duplicates.first():
        return known, False
    video.original = store(path, f"{video.folder}/original")
    try:
        with transaction.atomic():
            video.save()
            queue_run(video, by=by, profile=chosen)
            record(by, "uploaded video", video)
    except IntegrityError:  # The same file arrived twice at once.
        delete_folder(video.folder)
        return duplicates.get(), False
    return video, True


@transaction.atomic
def reprocess_videos(*, by: User, videos: Iterable[UUID], profile: str | None = None) -> list[Job]:
    """Makes a new run of each. With no profile each repeats its last, which is how a failed job is retried."""
    chosen = find_profile(by, profile) if profile else None
    jobs = []
    for video in Video.objects.visible_to(by).filter(pk__in=videos).select_for_update().order_by("created_at"):
        last = video.latest_job
        if last and last.is_pending:
            raise ValidationError(f"“{video.name}” is still being processed. Try again when it is done.")
        repeated = NamedProfile.from_job(last) if last else find_profile(by, DEFAULT_METHOD)
        jobs.append(queue_run(video, by=by, profile=chosen or repeated))
        record(by, "reprocessed video", video, (chosen or repeated).title)
    return jobs


@transaction.atomic
def set_bed_region(*, by: User, video: Video, region: Sequence[float] | None) -> None:
    """Then reprocesses the video. None goes back to the automatic choice."""
    try:
        checked = BedRegion.checked(region) if region is not None else None
    except ValueError as error:
        raise ValidationError(str(error)) from error
    Video.objects.visible_to(by).filter(pk=video.pk).update(bed_region=checked)
    reprocess_videos(by=by, videos=[video.pk])


def delete_video(*, by: User, video: Video) -> None:
    if not by.is_admin and video.owner != by:
        raise PermissionDenied
    folder = video.folder
    try:
        with transaction.atomic():
            record(by, "deleted video", video)
            video.delete()
    except ProtectedError as error:
        raise ValidationError(f"“{video.name}” is a clip in a study, so it cannot be deleted.") from error
    transaction.on_commit(lambda: delete_folder(folder))


def queue_run(video: Video, *, by: User | None, profile: NamedProfile) -> Job:
    arguments = {"name": profile.title, "values": profile.values, "bed_region": video.bed_region}
    video.latest_job = job = enqueue("run", by=by, video=video, arguments=arguments)
    video.save(update_fields=["latest_job"])
    return job
