"""A study's life: draft, open, closed."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.access import require_researcher
from accounts.audit import record
from accounts.models import User
from processing.models import Run, Video
from processing.privacy import NOT_FOR_RATERS, fit_for_raters

from .models import Clip, Study
from .rewording import checked_questionnaire

SETTINGS = (
    *("name", "protocol", "purpose", "raters_per_clip", "expected_raters", "repeats", "practice_run"),
    *("language", "questionnaire", "consent_text", "on_withdrawal"),
)


def locked_for(by: User, study: Study, *statuses: str) -> Study:
    """The study as it is now, held until the transaction ends, if `by` manages it and it has one of the statuses."""
    if not Study.objects.managed_by(by).filter(pk=study.pk).exists():
        raise PermissionDenied
    study = Study.objects.select_for_update().get(pk=study.pk)
    if statuses and study.status not in statuses:
        raise ValidationError(f"This needs a study that is {' or '.join(statuses)}, and this one is {study.status}.")
    return study


@transaction.atomic
def create_study(*, by: User, name: str, **settings: Any) -> Study:
    require_researcher(by)
    study = Study.objects.create(name=name)
    study.researchers.add(by)
    record(by, "created study", study)
    return change_study(by=by, study=study, **settings) if settings else study


@transaction.atomic
def change_study(*, by: User, study: Study, videos: Iterable[UUID] | None = None, **settings: Any) -> Study:
    """`videos` replaces the clips. Only a draft can change."""
    study = locked_for(by, study, Study.Status.DRAFT)
    consent = study.full_consent
    if "questionnaire" in settings:
        settings["questionnaire"] = checked_questionnaire(settings["questionnaire"])
    practice = settings.get("practice_run_id")
    if practice and not fit_for_raters(Video.objects.visible_to(by)).filter(runs=practice).exists():
        raise ValidationError("The practice clip is not in your library, or is not signed off.")
    for name, value in settings.items():
        setattr(study, name, value)
    del study.asks
    if (study.raters_per_clip or 0) > study.expected_raters:
        raise ValidationError("A clip cannot have more raters than the study expects in all.")
    study.consent_version += study.full_consent != consent
    study.save()
    if videos is not None:
        wanted = set(videos)
        found = list(Video.objects.visible_to(by).filter(pk__in=wanted).order_by("name", "created_at"))
        if len(found) < len(wanted):
            raise ValidationError("Some of these videos are not in your library.")
        pin_clips(study, found)
    record(by, "changed study", study, ", ".join([*settings, *([] if videos is None else ["clips"])]))
    return study


@transaction.atomic
def copy_study(*, by: User, study: Study) -> Study:
    """A new draft with the same settings and videos, each with its latest run, and no raters."""
    source = locked_for(by, study)
    copy = create_study(by=by, name=f"{source.name[:190]} (copy)")
    for name in {*SETTINGS, "consent_version"} - {"name"}:
        setattr(copy, name, getattr(source, name))
    copy.save()
    Clip.objects.bulk_create(
        Clip(study=copy, run_id=latest_run, number=number)
        for latest_run, number in source.clips.values_list("run__video__latest_run", "number")
    )
    return copy


@transaction.atomic
def set_teammate(*, by: User, study: Study, email: str, is_member: bool) -> None:
    study = locked_for(by, study)
    person = User.objects.filter(email=email.strip().lower()).first()
    if person is None:
        raise ValidationError("No researcher has that address. An admin can add her on the Admin page.")
    if person == by and not is_member:
        raise ValidationError("Ask a teammate to remove you.")
    (study.researchers.add if is_member else study.researchers.remove)(person)
    record(by, "added teammate" if is_member else "removed teammate", study, email)


def unfit_for(study: Study) -> dict[str, Q]:
    """The videos that cannot be this study's clips, by the reason."""
    unfit = {"not processed yet": Q(latest_run=None), "rejected in screening": Q(screened=Video.Screened.REJECTED)}
    unfit |= NOT_FOR_RATERS
    if study.purpose == Study.Purpose.TEST:
        unfit["in the tuning split, which a test must not score"] = Q(split=Video.Split.TUNING)
    if study.practice_run:
        unfit["the practice clip"] = Q(pk=study.practice_run.video_id)
    return unfit


def _check_fit(study: Study, videos: list[Video]) -> None:
    for reason, condition in unfit_for(study).items():
        unfit = Video.objects.filter(condition, pk__in=[video.pk for video in videos])
        if names := list(unfit.values_list("name", flat=True)[:5]):
            raise ValidationError(f"Some videos are {reason}: {', '.join(names)}.")


def pin_clips(study: Study, videos: list[Video]) -> None:
    """Makes these the study's clips, each with its latest run."""
    _check_fit(study, videos)
    study.clips.all().delete()
    Clip.objects.bulk_create(
        Clip(study=study, run_id=str(video.latest_run_id), number=number) for number, video in enumerate(videos, 1)
    )


def follow_new_run(*, instance: Run, created: bool, **signal: Any) -> None:
    """Moves drafts' clips on to a video's new run, so that a draft shows what opening it would freeze."""
    if created:
        Clip.objects.filter(study__status=Study.Status.DRAFT, run__video=instance.video_id).update(run=instance)


@transaction.atomic
def open_study(*, by: User, study: Study) -> Study:
    """Opening a draft freezes its clips, their latest runs, its questions and its consent text. It also reopens."""
    study = locked_for(by, study, Study.Status.DRAFT, Study.Status.CLOSED)
    if study.status == Study.Status.DRAFT:
        videos = [clip.run.video for clip in study.clips.select_related("run__video")]
        if not videos:
            raise ValidationError("Choose at least one clip before opening the study.")
        pin_clips(study, videos)
        study.opened_at = timezone.now()
    study.status, study.closed_at = Study.Status.OPEN, None
    study.save()
    record(by, "opened study", study)
    return study


@transaction.atomic
def close_study(*, by: User, study: Study) -> Study:
    study = locked_for(by, study, Study.Status.OPEN)
    study.status, study.closed_at = Study.Status.CLOSED, timezone.now()
    study.save()
    record(by, "closed study", study)
    return study


@transaction.atomic
def delete_study(*, by: User, study: Study) -> None:
    study = locked_for(by, study)
    if study.status != Study.Status.DRAFT and not study.is_demo:
        raise ValidationError("Only a draft or a demo can be deleted, so that no answer is lost.")
    record(by, "deleted study", study)
    study.delete()
