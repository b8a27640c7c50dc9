"""Giving a rater her clips, in an order of her own that is stored."""

import random

from django.db import transaction
from django.utils import timezone

from .models import Clip, Participant, Step
from .stages import CLIP_STAGES, stages_of


@transaction.atomic
def start_rating(participant: Participant) -> None:
    participant.started_at = timezone.now()
    if not Participant.objects.filter(pk=participant.pk, started_at=None).update(started_at=participant.started_at):
        return  # Another tab was first.
    study = participant.study
    chance = random.Random(f"{study.seed}-{participant.number}")
    clips = list(study.clips.all())
    screens: list[tuple[str, Clip | None]] = []
    for stage in stages_of(study):
        screens += (
            [(stage, clip) for clip in chance.sample(clips, len(clips))] if stage in CLIP_STAGES else [(stage, None)]
        )
    Step.objects.bulk_create(
        Step(participant=participant, stage=stage, clip=clip, position=position)
        for position, (stage, clip) in enumerate(screens)
    )
