"""Which videos are a study's clips."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import F, Max, Q, QuerySet

from accounts.audit import record
from accounts.models import User
from processing.library.privacy import NOT_FOR_RATERS
from processing.models import Run, Video
from processing.storage.bulk import quoted_names, write_in_turns

from ..models import Clip, Study
from .locking import locked_for


def videos_of(study: Study) -> QuerySet[Video]:
    """The videos that the study has as clips."""
    return Video.objects.filter(pk__in=study.clips.values("run__video"))


def unfit_for(study: Study) -> dict[str, Q]:
    """The conditions under which a video cannot be this study's clip, each by its reason in words."""
    unfit = {"not processed yet": Q(latest_run=None), "rejected in screening": Q(screened=Video.Screened.REJECTED)}
    unfit |= NOT_FOR_RATERS
    if study.purpose == Study.Purpose.TEST:
        unfit["in the tuning split, which a test must not score"] = Q(split=Video.Split.TUNING)
    if study.practice_run:
        unfit["the practice clip"] = Q(pk=study.practice_run.video_id)
    return unfit


def check_fit(study: Study, videos: QuerySet[Video]) -> None:
    """Refuses, with the reason and some names, if any of the videos cannot be this study's clip."""
    reasons = unfit_for(study)
    if not videos.filter(reduce(or_, reasons.values())).exists():
        return
    for reason, condition in reasons.items():
        if names := list(videos.filter(condition).values_list("name", flat=True)):
            raise ValidationError(f"Some videos are {reason}: {quoted_names(names)}.")


def checked_videos(*, by: User, study: Study, videos: Collection[UUID]) -> list[UUID]:
    """Returns the videos' ids in the order of their names.

    Refuses if the researcher cannot see one of them, or one is unfit to be the study's clip.
    """
    found = Video.objects.visible_to(by).filter(pk__in=videos)
    in_order = list(found.order_by("name", "created_at").values_list("pk", flat=True))
    if len(in_order) < len(set(videos)):
        raise ValidationError("Some of these videos are not in your library.")
    check_fit(study, found)
    return in_order


def borrower(by: User, video: Video) -> User | None:
    """The researcher who puts this video into a study, if they only borrow it. None if they may share it."""
    return None if video.is_controlled_by(by) else by


def add_clips(*, by: User, study: Study, videos: Sequence[UUID]) -> None:
    """Appends videos to a draft, each with its latest run, and skips those that it has already.

    The caller has checked that the researcher can see them. Refuses a study that is not a draft.
    """

    def add(batch: Sequence[UUID]) -> None:
        locked_for(by, study, Study.Status.DRAFT)
        in_any_study = Clip.objects.filter(run__video__in=batch).order_by().values_list("run__video", "study")
        present = {video for video, its_study in in_any_study if its_study == study.pk}
        held = Video.objects.select_for_update().order_by("pk")  # against a deletion at the same moment
        found = held.only("owner", "latest_run").in_bulk(set(batch) - present)
        new = [found[video] for video in batch if video in found]
        last_number = study.clips.aggregate(last=Max("number"))["last"] or 0
        Clip.objects.bulk_create(
            Clip(study=study, run_id=str(video.latest_run_id), number=number, borrowed_by=borrower(by, video))
            for number, video in enumerate(new, last_number + 1)
        )

    write_in_turns(videos, add)
    if videos:
        record(by, "changed study", study, f"clips: {len(videos)} added")


def remove_clips(*, by: User, study: Study, videos: Iterable[UUID]) -> None:
    """Takes the videos out of a draft, whatever state they are in, and closes the gaps in the clips' numbers.

    Refuses to take a clip out of a study that is not a draft.
    """

    def remove(batch: Sequence[UUID]) -> None:
        locked_for(by, study, Study.Status.DRAFT)
        Clip.objects.filter(pk__in=batch).delete()

    unwanted = set(videos)
    clips = [clip for clip, video in study.clips.values_list("pk", "run__video") if video in unwanted]
    write_in_turns(clips, remove)
    _renumber_clips(by, study)
    if clips:
        record(by, "changed study", study, f"clips: {len(clips)} removed")


def _renumber_clips(by: User, study: Study) -> None:
    """Numbers a draft's clips from 1 without gaps. If the study opens meanwhile, the rest keep their numbers."""

    def move_up(batch: Sequence[tuple[UUID, int]]) -> None:
        if locked_for(by, study).status == Study.Status.DRAFT:
            for clip, place in batch:  # Numbers only ever fall, in order, so the place is free.
                Clip.objects.filter(pk=clip, number__gt=place).update(number=place)

    numbered = enumerate(study.clips.values_list("pk", "number"), 1)
    moves = [(clip, place) for place, (clip, number) in numbered if number != place]
    write_in_turns(moves, move_up)


def follow_new_run(*, instance: Run, created: bool, **signal: Any) -> None:
    """Moves drafts' clips on to a video's new run, so that a draft shows what opening it would freeze."""
    if created:
        Clip.objects.filter(study__status=Study.Status.DRAFT, run__video=instance.video_id).update(run=instance)


def catch_up_with_runs(study: Study) -> None:
    """Moves each of a draft's clips on to its video's latest run.

    A clip can be behind if it was added just as its video got a new run, when `follow_new_run` could not yet see it.
    """
    behind = study.clips.exclude(run=F("run__video__latest_run"))
    for clip, latest_run in behind.values_list("pk", "run__video__latest_run"):
        Clip.objects.filter(pk=clip, study__status=Study.Status.DRAFT).update(run=latest_run)
