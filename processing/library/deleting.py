"""Deleting videos, with their runs and files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet

from accounts.audit import unsaved_event
from accounts.models import AuditEvent, User

from ..models import Run, Video
from ..storage.bulk import Outcome, quoted_names, write_in_turns
from ..storage.erasure import delete_each
from ..storage.files import delete_folder


@dataclass(frozen=True)
class Deletion:
    """What deleting some videos would do."""

    videos: list[UUID]  # with the clips that go with them, each before its recording
    unasked_clips: int  # how many of those were not named themselves
    names: str  # of the first few
    outcome: Outcome  # so far, only those that are left out


def _clips_of_real(recordings: Iterable[UUID]) -> QuerySet[Video]:
    """The clips that go with these recordings. They show the same real people, so a deletion means them too."""
    return Video.objects.filter(source__in=recordings).exclude(footage=Video.Footage.SYNTHETIC)


def plan_deletion(*, by: User, videos: Iterable[UUID]) -> Deletion:
    """Works out what deleting the videos would do, and changes nothing.

    It leaves out what the user may not delete, what a study uses, and a real recording of which a study uses a clip.
    """
    in_studies = set(Run.objects.used_by_studies().values_list("video", flat=True))
    asked = list(Video.objects.visible_to(by).filter(pk__in=videos).only("name", "owner", "is_recording"))
    recordings = [video.pk for video in asked if video.is_recording]
    cut = list(_clips_of_real(recordings).values_list("pk", "source"))
    held_by_a_clip = {recording for clip, recording in cut if clip in in_studies}
    outcome = Outcome()
    going = set()
    for video in asked:
        if not video.is_controlled_by(by):
            outcome.left_out["only the owner or an admin can delete a video."].append(video.name)
        elif video.pk in in_studies:
            outcome.left_out["used in a study. A retention date deletes the footage all the same."].append(video.name)
        elif video.pk in held_by_a_clip:
            reason = "a study uses one of its clips. A retention date deletes their footage all the same."
            outcome.left_out[reason].append(video.name)
        else:
            going.add(video.pk)
    clips = {clip for clip, recording in cut if recording in going}
    names = quoted_names([video.name for video in asked if video.pk in going])
    return Deletion(videos=[*clips, *(going - clips)], unasked_clips=len(clips - going), names=names, outcome=outcome)


def delete_videos(*, by: User, videos: Iterable[UUID]) -> Outcome:
    """Deletes what `plan_deletion` allows, with its runs and files, and returns the outcome.

    Raises ValidationError if that leaves out every video, or if a study takes one meanwhile.
    """
    plan = plan_deletion(by=by, videos=videos)
    outcome = plan.outcome

    def delete(batch: Sequence[UUID]) -> None:
        cut_meanwhile = _clips_of_real(batch).values("pk")
        held = Video.objects.select_for_update().order_by("pk")  # against a study taking one at the same moment
        going = list(held.filter(Q(pk__in=batch) | Q(pk__in=cut_meanwhile)).only("name", "original"))
        AuditEvent.objects.bulk_create(unsaved_event(by, "deleted video", video) for video in going)
        Video.objects.filter(pk__in=[video.pk for video in going]).delete()
        transaction.on_commit(partial(delete_each, going, _delete_files))
        outcome.done += len(going)

    try:
        write_in_turns(plan.videos, delete)
    except ProtectedError as error:
        raise ValidationError(f"Deleted {outcome.done}, then stopped: a study has just taken one of them.") from error
    return outcome.or_refusal()


def delete_video(*, by: User, video: Video) -> Outcome:
    """As `delete_videos`, but raises PermissionDenied for a video that the user may not delete."""
    if not video.is_controlled_by(by):
        raise PermissionDenied
    return delete_videos(by=by, videos=[video.pk])


def _delete_files(video: Video) -> None:
    delete_folder(video.folder)
    if video.original:
        default_storage.delete(str(video.original))
