"""Adding, reprocessing and deleting videos."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.storage import default_storage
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
from .rescoring import run_with_landmarks
from .sharp_footage import SHARP_FOLDER
from .vision.bed_region import BedRegion
from .vision.blur import STRONGEST, WEAKEST
from .vision.hashing import file_hash
from .vision.motion import PADDING_SECONDS
from .vision.probe import MAX_RECORDING_SECONDS, MAX_SECONDS, BadVideo, open_video
from .vision.profiles import DEFAULT_METHOD, parse_profile

LONG_SECONDS = 300


def add_video(
    *,
    by: User | None,
    path: Path,
    name: str,
    footage: str,
    profile: str | NamedProfile = DEFAULT_METHOD,
    prompt: UUID | None = None,
    blur_strength: float = WEAKEST,
    is_recording: bool = False,
    padding: float = PADDING_SECONDS,
    **details: Any,
) -> tuple[Video, bool]:
    """Takes the file at `path`. Returns the video and whether it is new. `by` is None for a command."""
    if by:
        require_researcher(by)
    chosen = find_profile(by, profile) if isinstance(profile, str) else profile
    try:
        opened = open_video(path, longest_seconds=MAX_RECORDING_SECONDS if is_recording else MAX_SECONDS)
        opened.container.close()
    except BadVideo as refusal:
        raise ValidationError(str(refusal)) from refusal
    is_sharp = Video.Footage(footage) == Video.Footage.REAL
    name = normalize("NFC", name)  # macOS spells Korean and accents in file names otherwise than a keyboard does.
    video = Video(owner=by, name=name[-255:], sha256=file_hash(path), size_bytes=path.stat().st_size, **details)
    video.footage, video.is_recording, video.blur_strength = footage, is_recording, blur_strength if is_sharp else None
    video.duration = opened.declared_seconds
    if by and prompt:
        inherit(video, own_prompt(by, prompt))
    if known := _duplicate_of(video):
        return known, False
    video.original = stored = store(path, f"{SHARP_FOLDER}/{video.pk}" if is_sharp else f"{video.folder}/original")
    try:
        with transaction.atomic():
            video.save()
            queue_run(video, by=by, profile=chosen, padding=padding)
            record(by, "uploaded video", video, footage)
    except BaseException as error:
        default_storage.delete(stored)
        if isinstance(error, IntegrityError) and (known := _duplicate_of(video)):  # The same file came twice at once.
            return known, False
        raise
    return video, True


def _duplicate_of(video: Video) -> Video | None:
    """Only among her own: a match elsewhere would tell her what another study holds."""
    known = Video.objects.filter(owner=video.owner, sha256=video.sha256).select_related("latest_job").first()
    if known and known.latest_job and known.latest_job.error and not (known.original or known.clean):
        known.delete()  # Real footage whose job failed can be tried again only by uploading it again.
        return None
    if known and (known.footage, known.is_recording) != (video.footage, video.is_recording):
        raise ValidationError(
            f"This file is in the library as “{known.name}”, with another kind of footage or of upload. "
            "If that was a mistake, delete it first."
        )
    return known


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
        _check_can_rerun(video, chosen or repeated)
        jobs.append(
            queue_run(
                video,
                by=by,
                profile=chosen or repeated,
                padding=last.arguments.get("padding", PADDING_SECONDS) if last else PADDING_SECONDS,
            )
        )
        record(by, "reprocessed video", video, (chosen or repeated).title)
    return jobs


def _check_can_rerun(video: Video, profile: NamedProfile) -> None:
    if video.footage_deleted_at:
        raise ValidationError(f"The footage of “{video.name}” was deleted at its retention date.")
    if not video.original and not run_with_landmarks(video, parse_profile(profile.values), video.bed_region):
        raise ValidationError(
            f"That is unavailable for “{video.name}”: it needs the sharp original, which was deleted. "
            "Only thresholds and zones of the same method can change. For more, upload the file again."
        )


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
    if not video.may_be_deleted_by(by):
        raise PermissionDenied
    folder, original = video.folder, str(video.original)
    try:
        with transaction.atomic():
            record(by, "deleted video", video)
            video.delete()
    except ProtectedError as error:
        raise ValidationError(f"“{video.name}” is a clip in a study, so it cannot be deleted.") from error
    transaction.on_commit(lambda: delete_folder(folder))
    if original:
        transaction.on_commit(lambda: default_storage.delete(original))


def queue_run(video: Video, *, by: User | None, profile: NamedProfile, **more: Any) -> Job:
    arguments = {"name": profile.title, "values": profile.values, "bed_region": video.bed_region} | more
    lane = Job.Lane.LONG if video.is_recording or (video.duration or 0) > LONG_SECONDS else Job.Lane.CLIPS
    video.latest_job = job = enqueue(
        "cut" if video.is_recording else "run", by=by, lane=lane, video=video, arguments=arguments
    )
    video.save(update_fields=["latest_job"])
    return job


@transaction.atomic
def blur_more(*, by: User, video: Video, strength: float) -> None:
    """Blurs the stored footage again. That replaces its runs, so it is possible only before the sign-off."""
    video = Video.objects.visible_to(by).select_for_update().get(pk=video.pk)
    if not (video.awaits_sign_off and video.latest_run and video.latest_job) or video.latest_job.is_pending:
        raise ValidationError("Only a processed clip that waits for its sign-off can be blurred more.")
    if not (video.blur_strength or 0) < strength <= STRONGEST or strength < WEAKEST:
        raise ValidationError(f"Choose a strength above the present one, up to {STRONGEST:g}.")
    queue_run(video, by=by, profile=NamedProfile.from_job(video.latest_run.job), blur_again=strength)
    record(by, "blurred video more", video, f"strength {strength:g}")
