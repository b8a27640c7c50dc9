"""How far each rater has come, and whether their answers deserve a second look. A flag never drops data."""

from collections import Counter, defaultdict
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import Coalesce

from ..models import Participant, Step, Study

LEAST_WATCHED = 0.75  # of a clip
LEAST_SECONDS = 4  # on a clip
FLAGGED_SHARE = 0.2  # of the clips that a rater has rated, for "unwatched" and "rushed"
STRAIGHT_SHARE, STRAIGHT_CLIPS = 0.9, 10  # this share of at least this many clips got one rating throughout
MIXED = 0  # stands for the sole rating of a showing whose items got different ones


class _Rated(NamedTuple):
    """One rater's finished showings of one clip."""

    least_watched: float | None
    least_seconds: float | None
    lowest: int  # of their sole ratings
    highest: int


def with_progress(study: Study) -> QuerySet[Participant]:
    """The study's raters, each with `steps_done` and `steps_total`."""
    counts = {"steps_total": Count("steps"), "steps_done": Count("steps", filter=Q(steps__is_complete=True))}
    return study.participants.select_related("user").annotate(**counts).order_by("number")


def flags_of(raters: list[Participant]) -> dict[int, list[str]]:
    """The flags of these raters of one study, by their numbers.

    A clip counts once however often the rater was shown it, and not at all if it would not play.
    """
    showings = Step.objects.filter(participant__in=raters, is_complete=True, would_not_play=False, clip__isnull=False)
    grouped = showings.order_by().values("participant__number", "clip")
    per_clip = grouped.annotate(
        least_watched=Min("watched"),
        least_seconds=Min("seconds"),
        lowest=Min(Coalesce("sole_rating", MIXED)),
        highest=Max(Coalesce("sole_rating", MIXED)),
    )
    clips: dict[int, list[_Rated]] = defaultdict(list)
    for number, *measures in per_clip.values_list("participant__number", *_Rated._fields):
        clips[number].append(_Rated(*measures))
    return {rater.number: _flags(rater, clips[rater.number]) for rater in raters}


def _flags(rater: Participant, clips: list[_Rated]) -> list[str]:
    """One rater's flags in words, such as "4 rushed"."""
    counts = {
        "unwatched": sum(clip.least_watched is not None and clip.least_watched < LEAST_WATCHED for clip in clips),
        "rushed": sum(clip.least_seconds is not None and clip.least_seconds < LEAST_SECONDS for clip in clips),
    }
    flags = [f"{count} {name}" for name, count in counts.items() if count > FLAGGED_SHARE * len(clips)]
    straight = Counter(clip.lowest for clip in clips if clip.lowest == clip.highest != MIXED)
    if len(clips) >= STRAIGHT_CLIPS and max(straight.values(), default=0) >= STRAIGHT_SHARE * len(clips):
        flags.append("straight-lined")
    if rater.user.is_researcher:
        flags.append("on the study team")
    return flags


class RaterState(StrEnum):
    """How far a rater has come, in the words that pages show."""

    NOT_STARTED = "Not started"
    UNDER_WAY = "Under way"
    FINISHED = "Finished"
    WITHDRAWN = "Withdrawn"


def state_of(rater: Any) -> RaterState:
    """The state of a rater from `with_progress`."""
    if rater.withdrawn_at:
        return RaterState.WITHDRAWN
    if not rater.consented_at:
        return RaterState.NOT_STARTED
    return RaterState.FINISHED if rater.steps_done == rater.steps_total else RaterState.UNDER_WAY
