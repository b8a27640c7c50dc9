"""Signing off blurred footage, and deleting footage at its retention date."""

from datetime import date

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.audit import record
from accounts.models import User

from ..models import Job, Video
from ..storage.erasure import delete_each

WATCHED_ENOUGH = 0.95  # A browser's count of what it has played falls a little short at the ends.
UNSIGNED = ~Q(footage=Video.Footage.SYNTHETIC) & Q(signed_off_by=None)
NOT_FOR_RATERS = {
    "real footage that no researcher has signed off": UNSIGNED,
    "past their retention date": Q(footage_deleted_at__isnull=False),
}


def fit_for_raters(videos: QuerySet[Video]) -> QuerySet[Video]:
    """Those of the videos that a rater may be shown: all but the ones in NOT_FOR_RATERS."""
    for condition in NOT_FOR_RATERS.values():
        videos = videos.exclude(condition)
    return videos


def awaiting_sign_off(videos: QuerySet[Video]) -> QuerySet[Video]:
    """Those that can be watched and signed off now: real footage that is blurred, and not being processed."""
    return videos.filter(UNSIGNED).exclude(clean="").exclude(latest_job__status__in=Job.PENDING)


@transaction.atomic
def sign_off(*, by: User, video: Video, watched: float | None, footage: str | None = None) -> None:
    """Records that no one can be recognised in the clip. Refuses one that is unwatched, changed or being processed.

    `watched` is the share that the page played, and `footage` the name of the file that it played. Both are None from
    the API, whose caller watches the clip elsewhere.
    """
    video = Video.objects.visible_to(by).select_for_update().get(pk=video.pk)
    if not video.awaits_sign_off:
        return
    if video.latest_job and video.latest_job.is_pending:
        raise ValidationError(f"“{video.name}” is being processed. Watch it when that is done.")
    if footage not in (None, video.clean.name):
        raise ValidationError(f"“{video.name}” has been blurred anew meanwhile. Watch it again.")
    if watched is not None and not watched >= WATCHED_ENOUGH:  # Unlike `<`, this refuses NaN.
        raise ValidationError(f"Watch all of “{video.name}” before you sign it off.")
    Video.objects.filter(pk=video.pk).update(signed_off_by=by)
    record(by, "signed off video", video, "through the API" if watched is None else f"played {watched:.0%}")


@transaction.atomic
def revoke_sign_off(*, by: User, video: Video) -> None:
    """Takes the sign-off back, if it has one. No rater gets the clip, even in an open study, until it has a new one."""
    revoked = Video.objects.visible_to(by).filter(pk=video.pk).exclude(signed_off_by=None).update(signed_off_by=None)
    if revoked:
        record(by, "revoked sign-off", video)


def check_retention_date(day: date) -> None:
    """Raises ValidationError for a day in the past."""
    if day < timezone.localdate():
        raise ValidationError("The retention date is in the past, so the footage would be deleted at once.")


@transaction.atomic
def set_retention(*, by: User, video: Video, day: date | None) -> None:
    """Sets the last day on which the footage is kept, or None to keep it. A recording's clips follow it.

    The date deletes footage or keeps it, so this raises PermissionDenied unless the user may delete the video. It
    refuses a day in the past.
    """
    if not video.is_controlled_by(by):
        raise PermissionDenied
    if day:
        check_retention_date(day)
    Video.objects.visible_to(by).filter(Q(pk=video.pk) | Q(source=video)).update(delete_after=day)
    record(by, "set retention date", video, str(day or "none"))


def delete_expired_footage() -> None:
    """Deletes every picture of the videos that are past their retention date. One that fails spares no other.

    Landmarks, verdicts and ratings stay, so reports can still be made.
    """
    expired = Video.objects.filter(delete_after__lt=timezone.localdate(), footage_deleted_at=None)
    delete_each(expired, _delete_footage)


def _delete_footage(video: Video) -> None:
    video.jobs.filter(status__in=Job.PENDING).update(status=Job.Status.FAILED, error="Its retention date has passed.")
    video.refresh_from_db()  # No job can add a file from here on.
    files = [video.original, video.clean, video.thumbnail, *(run.overlay for run in video.runs.all())]
    delete_each([str(file) for file in files if file], default_storage.delete)
    with transaction.atomic():
        video.runs.update(overlay="")
        Video.objects.filter(pk=video.pk).update(original="", clean="", thumbnail="", footage_deleted_at=timezone.now())
        record(None, "deleted footage", video, f"retention date {video.delete_after}")
