"""Which of a study's videos its raters do not get just now, although the study has them."""

from django.db.models import Q, QuerySet

from accounts.models import User
from processing.library.privacy import UNSIGNED
from processing.models import Run, Video

from ..models import Clip, Study


def unshared_clips(study: Study) -> QuerySet[Clip]:
    """The borrowed clips whose borrower can no longer see their video."""
    lost = Q(pk__in=[])
    for borrower in User.objects.filter(pk__in=study.clips.values("borrowed_by")):
        lost |= Q(borrowed_by=borrower) & ~Q(run__video__in=Video.objects.visible_to(borrower))
    return study.clips.filter(lost)


def withheld_clips(study: Study) -> dict[str, QuerySet[Clip]]:
    """The clips that raters do not get, by the reason."""
    return {
        "they need a new sign-off": study.clips.filter(run__video__in=Video.objects.filter(UNSIGNED).exclude(clean="")),
        "they are no longer shared with the person who added them": unshared_clips(study),
        "their footage or overlay was deleted": study.clips.filter(run__overlay=""),
    }


def is_withheld(run: Run, borrowed_by: User | None) -> bool:
    """Whether raters do not get this clip or practice clip.

    This is the rule of `withheld_clips`, read from rows that are loaded already: it runs for each request of a rater's
    player, and needs a query only for a borrowed clip. A test checks that the two agree.
    """
    if run.video.awaits_sign_off or not run.overlay:
        return True
    return borrowed_by is not None and not Video.objects.visible_to(borrowed_by).filter(pk=run.video_id).exists()
