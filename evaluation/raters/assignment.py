"""Giving a rater her clips, in an order of her own that is stored."""

import math
import random

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Avg
from django.utils import timezone

from accounts.audit import record

from ..design.labelling import settle_labelling
from ..design.stages import CLIP_STAGES, stages_of, step_seconds
from ..models import Clip, Participant, Step, Study
from .clip_counts import clip_counts


@transaction.atomic
def give_consent(participant: Participant) -> None:
    """Clips are dealt now and not at the invitation, so that someone who never comes holds none."""
    study = Study.objects.select_for_update().get(pk=participant.study_id)
    participant.refresh_from_db(from_queryset=Participant.objects.select_for_update())
    if participant.consented_at or participant.withdrawn_at or study.status != Study.Status.OPEN:
        return
    chance = random.Random(f"{study.seed}-{participant.number}")
    clips = _share(study, chance)
    if not clips:
        raise ValidationError("Thank you, but every clip already has all the raters it needs.")
    repeated = chance.sample(clips, min(study.repeats, len(clips)))
    screens = [
        (stage, clip, is_repeat)
        for stage in stages_of(study)
        for clip, is_repeat in (_order(clips, repeated, chance) if stage in CLIP_STAGES else [(None, False)])
    ]
    Step.objects.bulk_create(
        Step(participant=participant, stage=stage, clip=clip, is_repeat=is_repeat, position=position)
        for position, (stage, clip, is_repeat) in enumerate(screens)
    )
    settle_labelling(study)
    participant.consented_at, participant.consent_version = timezone.now(), study.consent_version
    participant.save(update_fields=["consented_at", "consent_version"])
    record(participant.user, "consented", participant, f"{study.name}, consent version {study.consent_version}")


def _share(study: Study, chance: random.Random) -> list[Clip]:
    """The clips with the fewest raters so far, as many as shares what is left evenly among those still to come."""
    wanted = study.raters_per_clip
    if not wanted:
        return list(study.clips.all())
    short = [count for count in clip_counts(study) if count.is_short_of(wanted)]
    to_come = study.expected_raters - study.participants.filter(withdrawn_at=None).exclude(consented_at=None).count()
    chance.shuffle(short)
    short.sort(key=lambda count: count.raters)
    her_share = math.ceil(sum(wanted - count.raters for count in short) / max(1, to_come))
    return [count.clip for count in short[:her_share]]


def _order(clips: list[Clip], repeated: list[Clip], chance: random.Random) -> list[tuple[Clip | None, bool]]:
    """A repeat's two showings are kept apart by a third of the other clips."""
    others = [clip for clip in clips if clip not in repeated]
    chance.shuffle(others)
    split = max(0, (len(clips) - len(repeated)) // 3)
    early = chance.sample([*repeated, *others[:split]], len(repeated) + split)
    between = others[split : 2 * split]
    late = [*((clip, True) for clip in repeated), *((clip, False) for clip in others[2 * split :])]
    chance.shuffle(late)
    return [*((clip, False) for clip in early + between), *late]


def clips_for_each_rater(study: Study) -> tuple[int, int]:
    """The most clips that one of the expected raters gets, and how many of those she gets twice."""
    raters_per_clip = min(study.raters_per_clip or study.expected_raters, study.expected_raters)
    share = math.ceil(study.clips.count() * raters_per_clip / study.expected_raters)
    return share, min(study.repeats, share)


def expected_seconds(study: Study) -> dict[str, tuple[int, float]]:
    """For each stage: how many steps a rater gets, and a guess at the time of one."""
    clip_seconds = study.clips.aggregate(seconds=Avg("run__video__duration"))["seconds"] or 0
    shown = sum(clips_for_each_rater(study))
    return {
        stage: (shown if stage in CLIP_STAGES else 1, step_seconds(study, stage, clip_seconds=clip_seconds))
        for stage in stages_of(study)
    }


def expected_minutes(study: Study) -> int:
    return math.ceil(sum(steps * seconds for steps, seconds in expected_seconds(study).values()) / 60)
