"""Creating, changing, copying, opening, closing and deleting a study, and changing its team.

Each action raises PermissionDenied for someone who may not take it, and gives any other refusal as a ValidationError.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.access import require_researcher
from accounts.audit import record
from accounts.models import User
from processing.library.deleting import delete_videos
from processing.library.privacy import fit_for_raters
from processing.models import Video
from processing.storage.bulk import quoted_names

from ..models import Study
from .clips import add_clips, borrower, catch_up_with_runs, check_fit, checked_videos, remove_clips, videos_of
from .locking import check_manages, locked_for
from .optional_events import with_optional_events
from .rewording import checked_questionnaire
from .withholding import is_withheld, unshared_clips

# The fields that a researcher can change in a draft, and that a copy takes over.
SETTINGS = (
    "name",
    "protocol",
    "purpose",
    "raters_per_clip",
    "expected_raters",
    "repeats",
    "practice_run",
    "language",
    "questionnaire",
    "consent_text",
    "on_withdrawal",
)


def practice_candidates(by: User) -> QuerySet[Video]:
    """The videos that the researcher can choose as a practice clip: visible, processed and fit for raters."""
    return fit_for_raters(Video.objects.visible_to(by)).exclude(latest_run=None)


def _apply_settings(by: User, study: Study, settings: dict[str, Any]) -> None:
    """Checks the settings and sets them on the study, without saving it. A changed consent form gets a new version.

    Beside SETTINGS there is `optional_events`, the keys of those to ask about, which changes the questionnaire.
    """
    consent_before = study.full_consent
    practice_run_id = settings.get("practice_run_id")
    if practice_run_id not in (None, study.practice_run_id):
        video = practice_candidates(by).filter(runs=practice_run_id).first()
        if video is None:
            raise ValidationError("The practice clip is not in your library, or is not signed off.")
        study.practice_borrowed_by = borrower(by, video)
    chooses_events = "optional_events" in settings
    staying = [event for event in study.instrument.events if not (event.is_optional and chooses_events)]
    for name, value in settings.items():
        if name == "questionnaire":
            value = checked_questionnaire(value, events=staying)
        if name != "optional_events":
            setattr(study, name, value)
    del study.instrument  # It is cached, and the questionnaire may have changed.
    if chooses_events:
        study.questionnaire = with_optional_events(study.instrument, settings["optional_events"])
        del study.instrument
    if (study.raters_per_clip or 0) > study.expected_raters:
        raise ValidationError("A clip cannot have more raters than the study expects in all.")
    if study.full_consent != consent_before:
        study.consent_version += 1


def _save_new_draft(by: User, study: Study, videos: list[UUID]) -> Study:
    """Saves a new draft with these videos as its clips and the researcher as its team, and returns it."""
    with transaction.atomic():
        study.save()
        study.researchers.add(by)
        record(by, "created study", study)
    add_clips(by=by, study=study, videos=videos)
    return study


def create_study(*, by: User, name: str, videos: Collection[UUID] = (), **settings: Any) -> Study:
    """Creates a draft and returns it. Refuses unfit videos and invalid settings, and then creates nothing."""
    require_researcher(by)
    study = Study(name=name)
    _apply_settings(by, study, settings)
    return _save_new_draft(by, study, checked_videos(by=by, study=study, videos=videos))


def change_study(*, by: User, study: Study, videos: Collection[UUID] | None = None, **settings: Any) -> Study:
    """Changes the settings that are given, and returns the study. `videos` replaces the clips.

    Refuses a study that is not a draft, unfit videos and invalid settings.
    """
    present: set[UUID] = set()
    new: list[UUID] = []
    if videos is not None:  # Checked before anything is saved, and without holding the study.
        present = set(videos_of(study).values_list("pk", flat=True))
        trial = Study.objects.get(pk=study.pk)
        _apply_settings(by, trial, settings)
        new = checked_videos(by=by, study=trial, videos=set(videos) - present)
    with transaction.atomic():
        study = locked_for(by, study, Study.Status.DRAFT)
        if settings:
            _apply_settings(by, study, settings)
            study.save()
            record(by, "changed study", study, ", ".join(settings))
    if videos is not None:
        remove_clips(by=by, study=study, videos=present - set(videos))
        add_clips(by=by, study=study, videos=new)
    return study


def copy_study(*, by: User, study: Study) -> Study:
    """Creates and returns a draft with the same settings and no raters.

    It gets those of the clips that the researcher can see, and the practice clip on the same condition.
    """
    check_manages(by, study)
    source = Study.objects.get(pk=study.pk)
    copy = Study(**{name: getattr(source, name) for name in (*SETTINGS, "consent_version")})
    copy.name = f"{source.name[:190]} (copy)"  # A name holds 200 characters.
    if practice := Video.objects.visible_to(by).filter(runs__practice_in=source).first():
        copy.practice_borrowed_by = borrower(by, practice)
    else:
        copy.practice_run = None
    visible = source.clips.filter(run__video__in=Video.objects.visible_to(by))
    return _save_new_draft(by, copy, list(visible.values_list("run__video", flat=True)))


@transaction.atomic
def set_teammate(*, by: User, study: Study, email: str, is_member: bool) -> None:
    """Adds the person with this address to the study's team, or removes them.

    Refuses an unknown address, and removing oneself. Only an admin can remove someone who shares videos through the
    study.
    """
    study = locked_for(by, study)
    person = User.objects.filter(email=email.strip().lower()).first()
    if person is None:
        raise ValidationError("No researcher has that address. An admin can add her on the Admin page.")
    if is_member:
        study.researchers.add(person)
        record(by, "added teammate", study, email)
    else:
        _check_can_remove(by, study, person)
        study.researchers.remove(person)
        record(by, "removed teammate", study, email)


def _check_can_remove(by: User, study: Study, person: User) -> None:
    if person == by:
        raise ValidationError("Ask a teammate to remove you.")
    if not by.is_admin and study.clips.filter(run__video__owner=person, borrowed_by=None).exists():
        raise ValidationError(f"{person} shares videos through this study, so only an admin can remove them from it.")


def open_study(*, by: User, study: Study) -> Study:
    """Opens a draft or reopens a closed study, and returns it.

    Opening a draft freezes its clips, their latest runs, its questions and its consent text. Refuses a study that is
    open already or has no clips, and a draft with a clip or practice clip that raters could not get.
    """
    check_manages(by, study)
    # Thousands of clips are checked without holding the study. One that is added meanwhile has its own check.
    checked = Study.objects.get(pk=study.pk)
    if checked.status == Study.Status.DRAFT:
        _check_can_open(checked)
        catch_up_with_runs(checked)
    with transaction.atomic():
        study = locked_for(by, study, Study.Status.DRAFT, Study.Status.CLOSED)
        if (study.purpose, study.practice_run_id) != (checked.purpose, checked.practice_run_id):
            raise ValidationError("Someone has just changed the study's settings. Look at them, then open it.")
        if not study.clips.exists():
            raise ValidationError("Choose at least one clip before opening the study.")
        study.status = Study.Status.OPEN
        study.opened_at = study.opened_at or timezone.now()
        study.closed_at = None
        study.save()
        record(by, "opened study", study)
    return study


def _check_can_open(study: Study) -> None:
    """Refuses a draft with a clip that is unfit or no longer shared, or with a practice clip that is withheld."""
    check_fit(study, videos_of(study))
    if names := list(unshared_clips(study).values_list("run__video__name", flat=True)):
        raise ValidationError(
            f"Some videos are no longer shared with the person who added them: {quoted_names(names)}."
        )
    if study.practice_run and is_withheld(study.practice_run, study.practice_borrowed_by):
        raise ValidationError("The practice clip is not signed off, no longer shared, or deleted. Choose another.")


@transaction.atomic
def close_study(*, by: User, study: Study) -> Study:
    """Closes the study to raters until it is reopened, and returns it. Refuses a study that is not open."""
    study = locked_for(by, study, Study.Status.OPEN)
    study.status = Study.Status.CLOSED
    study.closed_at = timezone.now()
    study.save()
    record(by, "closed study", study)
    return study


def delete_study(*, by: User, study: Study) -> None:
    """Deletes a draft or a demo, and refuses any other study.

    With a demo go its raters' accounts, and its drawn videos that nothing else uses.
    """
    is_demo_by_video = dict(videos_of(study).values_list("pk", "is_demo"))
    if study.status == Study.Status.DRAFT:  # Its clips go in turns, so that thousands keep no answer waiting.
        remove_clips(by=by, study=study, videos=is_demo_by_video)
    with transaction.atomic():
        study = locked_for(by, study)
        if study.status != Study.Status.DRAFT and not study.is_demo:
            raise ValidationError("Only a draft or a demo can be deleted, so that no answer is lost.")
        rater_accounts = list(study.participants.values_list("user", flat=True))
        record(by, "deleted study", study)
        study.delete()
        User.objects.filter(pk__in=rater_accounts, role=User.Role.RATER, participations=None).delete()
    if study.is_demo:
        drawn = [video for video, is_demo in is_demo_by_video.items() if is_demo]
        with suppress(ValidationError):  # All are in other studies, or belong to someone else.
            delete_videos(by=by, videos=drawn)
