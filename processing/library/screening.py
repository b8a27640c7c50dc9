"""The two screening stages of the paper's Figure 2. Only a video that passes both counts as accepted."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, QuerySet

from accounts.audit import record
from accounts.models import User

from ..models import Screening, Video

Screened = Video.Screened
# Each stage's question, and the usual reasons for rejecting a video there.
STAGES = {
    1: (
        "Is the footage usable?",
        ("The camera moves or cuts", "Distorted body or objects", "The patient is not visible"),
    ),
    2: ("Is it clinically plausible?", ("Impossible movement", "Wrong tube or equipment", "Does not match its prompt")),
}
STAGE_DUE = {Screened.NOT_YET.value: 1, Screened.FIRST_STAGE.value: 2}


@transaction.atomic
def screen_video(*, by: User, video: Video, stage: int, accept: bool, reason: str = "") -> None:
    """Records one stage's decision. Refuses a stage that is not due, and a rejection without a reason."""
    video = Video.objects.visible_to(by).select_for_update().get(pk=video.pk)
    if STAGE_DUE.get(video.screened) != stage:
        raise ValidationError(f"“{video.name}” is not waiting for this stage. Someone may have just screened it.")
    reason = "" if accept else reason.strip()[:200]
    if not accept and not reason:
        raise ValidationError("Give a reason for rejecting it.")
    decision = video.screenings.create(stage=stage, reason=reason, by=by)
    if not accept:
        video.screened = Screened.REJECTED
    elif stage == max(STAGES):
        video.screened = Screened.ACCEPTED
    else:
        video.screened = Screened.FIRST_STAGE
    video.save(update_fields=["screened"])
    record(by, "screened video", video, str(decision))


@transaction.atomic
def undo_screening(*, by: User, video: Video) -> None:
    """Forgets both stages' decisions, so that the video waits for the first again."""
    if Video.objects.visible_to(by).filter(pk=video.pk).update(screened=Screened.NOT_YET):
        video.screenings.all().delete()
        record(by, "undid screening", video)


def screening_figures(videos: QuerySet[Video]) -> dict[str, Any]:
    """How many of the videos are in each state of screening, the rejection rate, and a count of each reason.

    The rate is of the videos whose screening is over, and None if there are none.
    """
    by_state = videos.order_by().values_list("screened").annotate(Count("pk"))
    counts = dict.fromkeys(Screened.values, 0) | dict(by_state)
    decided = counts["accepted"] + counts["rejected"]
    rejections = Screening.objects.filter(video__in=videos).exclude(reason="")
    return counts | {
        "waiting": counts["not_yet"] + counts["first_stage"],
        "rejection_rate": counts["rejected"] / decided if decided else None,
        "reasons": list(rejections.values("stage", "reason").annotate(n=Count("pk")).order_by("stage", "-n")),
    }
