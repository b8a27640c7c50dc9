"""Each clip's reference label for each alarm, and how it came about."""

from typing import Any

import numpy as np
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.audit import record
from accounts.models import User
from evaluation.design.labelling import Labelling
from evaluation.design.locking import locked_for
from evaluation.models import Clip, Study
from processing.vision.alarms.events import EVENTS

from ..models import Adjudication
from ..stats.consensus import majority, vote_from_alarm_rating
from ..stats.delay import alarm_delay
from .answers import Grid


@transaction.atomic
def adjudicate(*, by: User, clip: Clip, alarm: str, label: bool | None) -> None:
    """None takes the decision back."""
    study = locked_for(by, clip.study)
    if alarm not in EVENTS:
        raise ValidationError("There is no such alarm.")
    Adjudication.objects.filter(clip=clip, alarm=alarm).delete()
    if label is not None:
        Adjudication.objects.create(clip=clip, alarm=alarm, label=label, by=by)
    record(by, "adjudicated", clip, f"{study.name}, {alarm}: {label}")


def labels_of(study: Study, clips: list[Clip], grid: Grid, alarm: str, labelling: Labelling) -> list[dict[str, Any]]:
    decided = dict(Adjudication.objects.filter(clip__study=study, alarm=alarm).values_list("clip", "label"))
    onsets = grid.numbers(f"{alarm}_onset")
    rows = []
    for clip, votes, marked in zip(clips, _votes(study, clips, grid, alarm), onsets, strict=True):
        consensus = majority(votes, quorum=labelling.quorum)
        label, basis = consensus.label, str(consensus.outcome) if consensus.label is None else "majority"
        if labelling.source == Study.LabelSource.IMPORTED:
            label = getattr(clip.run.video, f"{alarm}_label")
            basis = "missing" if label is None else "imported"
        elif label is None and clip.pk in decided:
            label, basis = decided[clip.pk], "adjudicated"
        episodes, marked = clip.run.result[alarm]["episodes"], marked[~np.isnan(marked)]
        rows.append(
            {
                "verdict": getattr(clip.run, alarm),
                "start": episodes[0]["start"] if episodes else None,
                "label": label,
                "basis": basis,
                "yes": consensus.yes,
                "no": consensus.no,
                "onset": float(np.median(marked)) if marked.size else None,
            }
        )
    return rows


def delays_of(clips: list[Clip], grid: Grid, alarm: str) -> dict[int, float | None]:
    """By number, the alarm's delay in each clip on which a rater marked an onset. None where no alarm belongs to it."""
    delays = {}
    for clip, onsets in zip(clips, grid.numbers(f"{alarm}_onset"), strict=True):
        if marked := onsets[~np.isnan(onsets)].tolist():
            episodes = [(episode["start"], episode["end"]) for episode in clip.run.result[alarm]["episodes"]]
            delays[clip.number] = alarm_delay(marked, episodes)
    return delays


def _votes(study: Study, clips: list[Clip], grid: Grid, alarm: str) -> list[list[bool]]:
    if study.is_blind_first:
        return [
            [seen == "yes" for seen in row if seen in ("yes", "no")] for row in grid.values(f"{alarm}_seen").tolist()
        ]
    votes = []
    for clip, ratings, reasons in zip(
        clips, grid.values(f"{alarm}_alarm").tolist(), grid.values(f"{alarm}_reason").tolist(), strict=True
    ):
        fired = getattr(clip.run, alarm) == "alarm"
        cast = (
            vote_from_alarm_rating(fired=fired, rating=rating, reason=reason)
            for rating, reason in zip(ratings, reasons, strict=True)
            if isinstance(rating, int)
        )
        votes.append([vote for vote in cast if vote is not None])
    return votes
