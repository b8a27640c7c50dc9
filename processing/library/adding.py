"""Adding videos to the library."""

from pathlib import Path
from typing import Any
from unicodedata import normalize
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction

from accounts.access import require_researcher
from accounts.audit import record
from accounts.models import User

from ..formats.hashing import file_hash
from ..jobs.kinds import VideoJob
from ..models import VERSION, Job, Video
from ..runs.profiles import NamedProfile, find_profile
from ..runs.reprocessing import new_video_job, queue_runs
from ..runs.rescoring import is_up_to_date
from ..storage.files import store
from ..vision.alarms.profiles import DEFAULT_METHOD
from ..vision.video.motion import PADDING_SECONDS
from ..vision.video.probe import MAX_RECORDING_SECONDS, MAX_SECONDS, BadVideo, open_video
from .describing import describe_videos, inherit, own_prompt
from .privacy import set_retention
from .sharp_footage import SHARP_FOLDER

LONGEST_NAME = 255  # characters, as Video.name. A longer name keeps its end, which says the file's type.


def add_video(
    *,
    by: User | None,
    path: Path,
    name: str,
    footage: str,
    profile: str | NamedProfile = DEFAULT_METHOD,
    prompt: UUID | None = None,
    blur_strength: float | None = None,
    is_recording: bool = False,
    padding: float = PADDING_SECONDS,
    **details: Any,
) -> tuple[Video, bool]:
    """Takes the file at `path` into the library and queues its job. Returns the video and whether it is new.

    `by` is None for a command, and `details` are further fields of Video. With no `blur_strength`, real footage gets
    the one that its largest face needs. A file that the researcher has uploaded before adds no video: its options go to
    the one that is there.

    Raises ValidationError for a file that is no usable video, an unknown profile or prompt, and options that cannot be
    applied to the video that is there.
    """
    if by:
        require_researcher(by)
    chosen = find_profile(by, profile) if isinstance(profile, str) else profile
    duration = _checked_duration(path, is_recording=is_recording)
    is_sharp = Video.Footage(footage) == Video.Footage.REAL
    video = Video(
        owner=by,
        name=_stored_name(name),
        sha256=file_hash(path),
        size_bytes=path.stat().st_size,
        footage=footage,
        is_recording=is_recording,
        blur_strength=blur_strength if is_sharp else None,
        duration=duration,
        **details,
    )
    if by and prompt:
        inherit(video, own_prompt(by, prompt))
    if known := _duplicate_of(video):
        _upload_again(known, video, path, profile=chosen, padding=padding)
        return Video.objects.with_state().get(pk=known.pk), False
    return _upload_new(video, path, profile=chosen, padding=padding)


def _checked_duration(path: Path, *, is_recording: bool) -> float | None:
    """The seconds that the file declares, if any. Raises ValidationError if it is no video, or too long for its use."""
    longest_seconds = MAX_RECORDING_SECONDS if is_recording else MAX_SECONDS
    try:
        opened = open_video(path, longest_seconds=longest_seconds)
        opened.container.close()
    except BadVideo as refusal:
        raise ValidationError(str(refusal)) from refusal
    return opened.declared_seconds


def _stored_name(name: str) -> str:
    name = normalize("NFC", name)  # macOS spells Korean and accents in file names otherwise than a keyboard does.
    return name[-LONGEST_NAME:]


def _upload_new(video: Video, path: Path, *, profile: NamedProfile, padding: float) -> tuple[Video, bool]:
    """Stores the original, and then saves the video together with its job. If that fails, the original goes again."""
    if video.footage == Video.Footage.REAL:
        stored = store(path, f"{SHARP_FOLDER}/{video.pk}")
    else:
        stored = store(path, f"{video.folder}/original")
    video.original = stored
    job = new_video_job(video, by=video.owner, profile=profile, padding=padding)
    try:
        with transaction.atomic():
            video.save()
            queue_runs([job])
            record(video.owner, "uploaded video", video, video.footage)
    except BaseException as error:
        default_storage.delete(stored)
        if isinstance(error, IntegrityError) and (known := _duplicate_of(video)):  # The same file came twice at once.
            return known, False
        raise
    video.latest_job = job
    return video, True


def _duplicate_of(video: Video) -> Video | None:
    """The owner's earlier upload of the same file, if any. Refuses one of another kind of footage or of upload.

    It looks only among the owner's videos, since a match elsewhere would give away what another study holds.
    """
    known = Video.objects.filter(owner=video.owner, sha256=video.sha256).select_related("latest_job").first()
    if known is None:
        return None
    if known.latest_job and known.latest_job.error and not _has_left_anything(known):
        known.delete()  # Real footage whose job failed can be tried again only by uploading it again.
        return None
    if known.footage != video.footage or known.is_recording != video.is_recording:
        raise ValidationError(
            f"This file is in the library as “{known.name}”, with another kind of footage or of upload. "
            "If that was a mistake, delete it first."
        )
    return known


def _has_left_anything(video: Video) -> bool:
    return bool(video.original or video.latest_run_id or video.clean) or video.cut_clips.exists()


def _upload_again(known: Video, upload: Video, path: Path, *, profile: NamedProfile, padding: float) -> None:
    """Gives the known video the upload's options, and queues a job if that would give anything new."""
    new_blur = upload.blur_strength if upload.blur_strength != known.blur_strength else None
    job = new_video_job(known, by=upload.owner, profile=profile, padding=padding, blur_again=new_blur)
    needs_processing = _needs_processing(known, VideoJob.of(job))  # It may refuse, so it comes before any change.
    _take_prompt_and_retention(known, upload)
    if not needs_processing:
        return
    changes = _restore_original(known, upload, path, job)
    with transaction.atomic():
        held = Video.objects.select_for_update().filter(pk=known.pk, latest_job=known.latest_job_id)
        if held.exists():  # Otherwise another request has queued a job meanwhile.
            held.update(**changes)
            queue_runs([job])
            record(known.owner, "uploaded video again", known, profile.title)


def _take_prompt_and_retention(known: Video, upload: Video) -> None:
    if known.owner is None:
        return
    if upload.from_prompt_id:
        describe_videos(by=known.owner, changes={known.pk: {"from_prompt": upload.from_prompt_id}})
    if upload.delete_after not in (None, known.delete_after):
        set_retention(by=known.owner, video=known, day=upload.delete_after)


def _restore_original(known: Video, upload: Video, path: Path, job: Job) -> dict[str, Any]:
    """Stores the file if the known video needs it as its original, and returns the changes to make to its row."""
    changes: dict[str, Any] = {}
    if known.footage == Video.Footage.REAL or known.blur_strength:
        # It is named by its job, since one named by the video would count as spent until that job is queued.
        changes["original"] = store(path, f"{SHARP_FOLDER}/{job.pk}")
    elif not known.original:
        changes["original"] = store(path, f"{known.folder}/original")
    if known.footage_deleted_at:
        changes |= {"footage_deleted_at": None, "delete_after": upload.delete_after, "signed_off_by": None}
    return changes


def _needs_processing(known: Video, wanted: VideoJob) -> bool:
    """Whether the job would give anything new. Refuses options that cannot be applied, so that none is ignored."""
    last_job = known.latest_job
    needs_new_footage = bool(wanted.blur_again or known.footage_deleted_at)
    if last_job and last_job.error:
        return True
    if last_job and (last_job.is_pending or known.is_recording):
        last = VideoJob.of(last_job)
        is_padded_otherwise = known.is_recording and last.padding != wanted.padding
        if needs_new_footage or is_padded_otherwise or last.values != wanted.values:
            way_on = "To cut it again, delete it first"
            if last_job.is_pending:
                way_on = "Upload it again when it is processed"
            raise ValidationError(f"This file is in the library as “{known.name}”, with other options. {way_on}.")
        return False
    runs = [run for run in known.runs.all() if run.profile_values == wanted.values]
    if not known.original:  # This upload is the only chance of a run by the present version, tracker and bed.
        runs = [
            run
            for run in runs
            if run.aura_version == VERSION and run.bed_region == wanted.bed_region and is_up_to_date(run)
        ]
    return needs_new_footage or not runs
