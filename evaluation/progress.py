"""How far each rater has come, and whether her answers deserve a second look. A flag never drops data."""

from typing import Any

from django.db.models import Count, Q, QuerySet

from .models import Participant, Study
from .questionnaire import LIKERT

LEAST_WATCHED = 0.75  # of a clip
LEAST_SECONDS = 4  # on a clip
FLAGGED_SHARE = 0.2  # of her finished clips, for "unwatched" and "rushed"
STRAIGHT_SHARE, STRAIGHT_CLIPS = (
    0.9,
    10,
)  # this share of at least this many clips got one and the same rating throughout


def with_progress(study: Study) -> QuerySet[Participant]:
    done = Q(steps__is_complete=True)
    rated = done & Q(steps__clip__isnull=False)
    counts = {
        "steps_done": done,
        "clips_done": rated,
        "unwatched": rated & Q(steps__watched__lt=LEAST_WATCHED),
        "rushed": rated & Q(steps__seconds__lt=LEAST_SECONDS),
    } | {f"all_{rating}": rated & Q(steps__sole_rating=rating) for rating in LIKERT}
    annotations = {name: Count("steps", filter=condition) for name, condition in counts.items()}
    return (
        study.participants.select_related("user").annotate(steps_total=Count("steps"), **annotations).order_by("number")
    )


def flags_of(rater: Any) -> list[str]:
    """`rater` comes from `with_progress`."""
    flags = [
        f"{count} {name}"
        for name, count in (("unwatched", rater.unwatched), ("rushed", rater.rushed))
        if count > FLAGGED_SHARE * rater.clips_done
    ]
    straight = max(getattr(rater, f"all_{rating}") for rating in LIKERT)
    if rater.clips_done >= STRAIGHT_CLIPS and straight >= STRAIGHT_SHARE * rater.clips_done:
        flags.append("straight-lined")
    if rater.user.is_researcher:
        flags.append("on the study team")
    return flags


def state_of(rater: Any) -> str:
    if rater.withdrawn_at:
        return "Withdrawn"
    if not rater.consented_at:
        return "Not started"
    return "Finished" if rater.steps_done == rater.steps_total else "Under way"
