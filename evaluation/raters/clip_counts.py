"""How many raters each clip has, and how many have rated it."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q

from ..design.stages import CLIP_STAGES, stages_of
from ..models import Clip, Step, Study

FAILURES_IF_BROKEN = 2  # One failure may be the phone's.


@dataclass(frozen=True)
class ClipCount:
    """The counts of a clip's first showings. Where a study shows it in two stages, the stage with fewer counts."""

    clip: Clip
    ratings: int  # finished, by a rater for whom it played
    raters: int  # those, and the raters who still have it before them
    would_not_play: int  # raters who said so, in any showing

    def is_short_of(self, wanted: int | None) -> bool:
        """Whether the next rater should get it. Not if it has failed to play for so many that it must be broken."""
        if wanted is None:
            return False
        is_broken = self.would_not_play >= max(wanted, FAILURES_IF_BROKEN)
        return self.raters < wanted and not is_broken


def clip_counts(study: Study) -> list[ClipCount]:
    """The counts of each of the study's clips, in the clips' order.

    A half answer of someone who has withdrawn is no rating and never will be, so that rater does not count.
    """
    showings = Step.objects.filter(participant__study=study, clip__isnull=False).order_by()
    played = showings.filter(is_repeat=False, would_not_play=False)
    finished = Q(is_complete=True)
    per_clip_and_stage = played.values_list("clip", "stage").annotate(
        done=Count("pk", filter=finished), assigned=Count("pk", filter=finished | Q(participant__withdrawn_at=None))
    )
    ratings: Counter[tuple[object, str]] = Counter()
    raters: Counter[tuple[object, str]] = Counter()
    for clip_id, stage, done, assigned in per_clip_and_stage:
        ratings[clip_id, stage] = done
        raters[clip_id, stage] = assigned
    unplayable = dict(
        showings.filter(would_not_play=True).values_list("clip").annotate(Count("participant", distinct=True))
    )
    stages = [stage for stage in stages_of(study) if stage in CLIP_STAGES]
    return [
        ClipCount(
            clip,
            ratings=min(ratings[clip.pk, stage] for stage in stages),
            raters=min(raters[clip.pk, stage] for stage in stages),
            would_not_play=unplayable.get(clip.pk, 0),
        )
        for clip in study.clips.all()
    ]
