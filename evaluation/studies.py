"""A study's life: draft, open, closed."""

from collections.abc import Iterable
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.access import require_researcher
from accounts.models import User
from processing.models import Video

from .models import Clip, Study


def locked_for(by: User, study: Study, *statuses: str) -> Study:
    """The study as it is now, held until the transaction ends, if `by` manages it and it has one of the statuses."""
    if not Study.objects.managed_by(by).filter(pk=study.pk).exists():
        raise PermissionDenied
    study = Study.objects.select_for_update().get(pk=study.pk)
    if statuses and study.status not in statuses:
        raise ValidationError(f"This needs a study that is {' or '.join(statuses)}, and this one is {study.status}.")
    return study


@transaction.atomic
def create_study(*, by: User, name: str, videos: Iterable[UUID] = ()) -> Study:
    require_researcher(by)
    study = Study.objects.create(name=name)
    study.researchers.add(by)
    set_clips(by=by, study=study, videos=videos)
    return study


@transaction.atomic
def set_clips(*, by: User, study: Study, videos: Iterable[UUID]) -> None:
    study = locked_for(by, study, Study.Status.DRAFT)
    wanted = set(videos)
    found = Video.objects.visible_to(by).filter(pk__in=wanted).order_by("name", "created_at")
    if len(found) < len(wanted):
        raise ValidationError("Some of these videos are not in your library.")
    pin_clips(study, list(found))


def pin_clips(study: Study, videos: list[Video]) -> None:
    """Makes these the study's clips, each with its latest run."""
    if waiting := [video.name for video in videos if not video.latest_run_id]:
        raise ValidationError(f"These videos have not been processed yet: {', '.join(waiting)}.")
    study.clips.all().delete()
    Clip.objects.bulk_create(
        Clip(study=study, run_id=str(video.latest_run_id), number=number) for number, video in enumerate(videos, 1)
    )


@transaction.atomic
def open_study(*, by: User, study: Study) -> Study:
    """Opening a draft freezes its clips, their latest runs and its questionnaire. A closed study can be reopened."""
    study = locked_for(by, study, Study.Status.DRAFT, Study.Status.CLOSED)
    if study.status == Study.Status.DRAFT:
        videos = [clip.run.video for clip in study.clips.select_related("run__video")]
        if not videos:
            raise ValidationError("Choose at least one clip before opening the study.")
        pin_clips(study, videos)
        study.opened_at = timezone.now()
    study.status, study.closed_at = Study.Status.OPEN, None
    study.save()
    return study


@transaction.atomic
def close_study(*, by: User, study: Study) -> Study:
    study = locked_for(by, study, Study.Status.OPEN)
    study.status, study.closed_at = Study.Status.CLOSED, timezone.now()
    study.save()
    return study


@transaction.atomic
def delete_study(*, by: User, study: Study) -> None:
    study = locked_for(by, study)
    if study.status != Study.Status.DRAFT and not study.is_demo:
        raise ValidationError("Only a draft or a demo can be deleted, so that no answer is lost.")
    study.delete()
