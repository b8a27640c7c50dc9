"""Assigning a rater clips in a stored order of their own, and estimating how long rating them takes.

The draws are seeded by the study and the rater's number. Reordering them would change every rater's order.
"""

import math
import random
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Avg
from django.utils import timezone

from accounts.audit import record

from ..design.labelling import settle_labelling
from ..design.stages import CLIP_STAGES, stages_of, step_seconds
from ..models import Clip, Participant, Step, Study
from .clip_counts import clip_counts


class _Showing(NamedTuple):
    """One place in a rater's order of clips."""

    clip: Clip
    is_repeat: bool = False


@transaction.atomic
def give_consent(participant: Participant) -> None:
    """Records the rater's consent and assigns their steps. Refuses if no clip needs another rater.

    Clips are assigned now and not at the invitation, so that someone who never comes holds none. Does nothing if the
    rater has already consented or has withdrawn, or if the study is not open.
    """
    study = Study.objects.select_for_update().get(pk=participant.study_id)
    participant.refresh_from_db(from_queryset=Participant.objects.select_for_update())
    if participant.consented_at or participant.withdrawn_at or study.status != Study.Status.OPEN:
        return
    _assign_steps(study, participant)
    settle_labelling(study)
    participant.consented_at = timezone.now()
    participant.consent_version = study.consent_version
    participant.save(update_fields=["consented_at", "consent_version"])
    record(participant.user, "consented", participant, f"{study.name}, consent version {study.consent_version}")


def _assign_steps(study: Study, participant: Participant) -> None:
    """Creates all the rater's steps. Each stage with clips shows the same ones, in an order of its own."""
    rng = random.Random(f"{study.seed}-{participant.number}")
    clips = _choose_clips(study, rng)
    if not clips:
        raise ValidationError("Thank you, but every clip already has all the raters it needs.")
    repeated = rng.sample(clips, min(study.repeats, len(clips)))
    steps: list[Step] = []
    for stage in stages_of(study):
        if stage in CLIP_STAGES:
            for clip, is_repeat in _order_showings(clips, repeated, rng):
                steps.append(
                    Step(participant=participant, stage=stage, clip=clip, is_repeat=is_repeat, position=len(steps))
                )
        else:
            steps.append(Step(participant=participant, stage=stage, position=len(steps)))
    Step.objects.bulk_create(steps)


def _choose_clips(study: Study, rng: random.Random) -> list[Clip]:
    """The next rater's clips: all of them, unless the study has a number of raters per clip.

    Then those with the fewest raters so far, as many as shares what is left evenly among the raters still to come.
    """
    wanted = study.raters_per_clip
    if not wanted:
        return list(study.clips.all())
    short = [count for count in clip_counts(study) if count.is_short_of(wanted)]
    rng.shuffle(short)  # The sort is stable, so this breaks its ties.
    short.sort(key=lambda count: count.raters)
    ratings_needed = sum(wanted - count.raters for count in short)
    share = math.ceil(ratings_needed / _raters_to_come(study))
    return [count.clip for count in short[:share]]


def _raters_to_come(study: Study) -> int:
    """How many of the expected raters have yet to consent. The one who is consenting now always counts."""
    taking_part = study.participants.filter(withdrawn_at=None).exclude(consented_at=None).count()
    return max(1, study.expected_raters - taking_part)


def _order_showings(clips: list[Clip], repeated: list[Clip], rng: random.Random) -> list[_Showing]:
    """Shuffles the clips, with a second showing of each repeated one.

    Their first showings come early and their second ones late, with a third of the other clips in between.
    """
    others = [clip for clip in clips if clip not in repeated]
    rng.shuffle(others)
    third = len(others) // 3
    early = rng.sample(repeated + others[:third], len(repeated) + third)
    between = others[third : 2 * third]
    late = [_Showing(clip, is_repeat=True) for clip in repeated]
    late += [_Showing(clip) for clip in others[2 * third :]]
    rng.shuffle(late)
    return [_Showing(clip) for clip in early + between] + late


def clips_for_each_rater(study: Study) -> tuple[int, int]:
    """The most clips that one of the expected raters gets, and how many of those come twice."""
    raters_per_clip = min(study.raters_per_clip or study.expected_raters, study.expected_raters)
    share = math.ceil(study.clips.count() * raters_per_clip / study.expected_raters)
    return share, min(study.repeats, share)


def expected_seconds(study: Study) -> dict[str, tuple[int, float]]:
    """For each stage: how many steps a rater gets, and a guess at the time of one."""
    clip_seconds = study.clips.aggregate(seconds=Avg("run__video__duration"))["seconds"] or 0
    showings = sum(clips_for_each_rater(study))
    expected = {}
    for stage in stages_of(study):
        steps = showings if stage in CLIP_STAGES else 1
        expected[stage] = (steps, step_seconds(study, stage, clip_seconds=clip_seconds))
    return expected


def expected_minutes(study: Study) -> int:
    """A guess at how long the whole study takes one rater, rounded up."""
    total_seconds = sum(steps * seconds for steps, seconds in expected_seconds(study).values())
    return math.ceil(total_seconds / 60)
