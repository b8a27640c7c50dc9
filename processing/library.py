"""Adding, reprocessing and deleting videos."""

from pathlib import Path

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError

from accounts.access import require_researcher
from accounts.models import User

from .files import delete_folder, store
from .jobs.queue import enqueue
from .models import Job, Video
from .vision.hashing import file_hash
from .vision.probe import BadVideo, open_video
from .vision.profiles import DEFAULT_METHOD, load_profile


def add_video(*, by: User | None, path: Path, name: str, profile: str = DEFAULT_METHOD) -> tuple[Video, bool]:
    """Takes the file at `path`. Returns the video and whether it is new; `by` is None for a command."""
    if by:
        require_researcher(by)
    try:
        open_video(path).container.close()
    except BadVideo as refusal:
        raise ValidationError(str(refusal)) from refusal
    video = Video(owner=by, name=name[-255:], sha256=file_hash(path), size_bytes=path.stat().st_size)
    # Only her own: a match elsewhere would tell her what another study holds.
    duplicates = Video.objects.filter(owner=by, sha256=video.sha256)
    if known := duplicates.first():
        return known, False
    video.original = store(path, f"{video.folder}/original")
    try:
        with transaction.atomic():
            video.save()
            _queue_run(video, by=by, profile=profile)
    except IntegrityError:  # The same file arrived twice at once.
        delete_folder(video.folder)
        return duplicates.get(), False
    return video, True


@transaction.atomic
def reprocess_video(*, by: User, video: Video, profile: str | None = None) -> Job:
    """Makes a new run. With no profile it repeats the last request, which is how a failed job is retried."""
    video = Video.objects.visible_to(by).select_for_update().get(pk=video.pk)
    last = video.latest_job
    if last and last.is_pending:
        raise ValidationError(f"“{video.name}” is already being processed.")
    return _queue_run(video, by=by, profile=profile or (last.arguments["name"] if last else DEFAULT_METHOD))


def delete_video(*, by: User, video: Video) -> None:
    if not by.is_admin and video.owner != by:
        raise PermissionDenied
    folder = video.folder
    try:
        video.delete()
    except ProtectedError as error:
        raise ValidationError(f"“{video.name}” is a clip in a study, so it cannot be deleted.") from error
    transaction.on_commit(lambda: delete_folder(folder))


def _queue_run(video: Video, *, by: User | None, profile: str) -> Job:
    arguments = {"name": profile, "values": load_profile(profile).model_dump(mode="json")}
    video.latest_job = job = enqueue("run", by=by, video=video, arguments=arguments)
    video.save(update_fields=["latest_job"])
    return job
