"""Each clip's reference label for each event, and how it came about."""

import numpy as np
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.audit import record
from accounts.models import User
from evaluation.design.labelling import Labelling
from evaluation.design.locking import locked_for
from evaluation.design.questionnaire import questions_about
from evaluation.models import Clip, Study
from processing.vision.alarms.events import ALARM, Event

from ..models import Adjudication
from ..stats.consensus import Consensus, majority, vote_from_alarm_rating
from ..stats.delay import alarm_delay
from .answers import AnswerGrid
from .performance import cell_of
from .schema import Basis, Judgement


@transaction.atomic
def adjudicate(*, by: User, clip: Clip, event: str, label: bool | None) -> None:
    """Stores a researcher's label for the event with this key in a clip. None takes the decision back.

    Refuses an event that the study does not ask about.
    """
    study = locked_for(by, clip.study)
    if event not in [asked.key for asked in study.instrument.events]:
        raise ValidationError("There is no such alarm.")
    Adjudication.objects.filter(clip=clip, event=event).delete()
    if label is not None:
        Adjudication.objects.create(clip=clip, event=event, label=label, by=by)
    record(by, "adjudicated", clip, f"{study.name}, {event}: {label}")


def judgements_of(
    study: Study, clips: list[Clip], grid: AnswerGrid, event: Event, labelling: Labelling
) -> list[Judgement]:
    """For each clip in turn, its run's verdict on the event beside its reference label."""
    decided = dict(Adjudication.objects.filter(clip__study=study, event=event.key).values_list("clip", "label"))
    votes = _blind_votes(grid, event) if study.is_blind_first else _votes_from_alarm_ratings(clips, grid, event)
    judgements = []
    for clip, its_votes, onsets in zip(clips, votes, _onsets(grid, event), strict=True):
        consensus = majority(its_votes, quorum=labelling.quorum)
        if labelling.source == Study.LabelSource.IMPORTED:
            label, basis = _imported_label(clip, event)
        else:
            label, basis = _raters_label(consensus, decided.get(clip.pk))
        verdict, episodes = clip.run.verdict_on(event), clip.run.episodes_of(event)
        judgement = Judgement(
            verdict=verdict,
            start=episodes[0]["start"] if episodes else None,
            label=label,
            basis=basis,
            yes=consensus.yes,
            no=consensus.no,
            onset=float(np.median(onsets)) if onsets else None,
            cell=cell_of(label, verdict),
        )
        judgements.append(judgement)
    return judgements


def delays_of(clips: list[Clip], grid: AnswerGrid, event: Event) -> dict[int, float | None]:
    """By number, the alarm's delay in each clip on which a rater marked an onset. None where no alarm belongs to it."""
    delays = {}
    for clip, onsets in zip(clips, _onsets(grid, event), strict=True):
        if onsets:
            episodes = [(episode["start"], episode["end"]) for episode in clip.run.episodes_of(event)]
            delays[clip.number] = alarm_delay(onsets, episodes)
    return delays


def _imported_label(clip: Clip, event: Event) -> tuple[bool | None, Basis]:
    label = clip.run.video.labels.get(event.key)
    return label, "missing" if label is None else "imported"


def _raters_label(consensus: Consensus, adjudicated: bool | None) -> tuple[bool | None, Basis]:
    """The majority's label. A researcher's counts only where there is none."""
    if consensus.label is not None:
        return consensus.label, "majority"
    if adjudicated is not None:
        return adjudicated, "adjudicated"
    return None, "tie" if consensus.outcome == "tie" else "no_quorum"


def _onsets(grid: AnswerGrid, event: Event) -> list[list[float]]:
    """For each clip, the seconds at which raters saw the event begin."""
    return [marks[~np.isnan(marks)].tolist() for marks in grid.numbers(questions_about(event).onset)]


def _blind_votes(grid: AnswerGrid, event: Event) -> list[list[bool]]:
    answers_by_clip = grid.values(questions_about(event).seen).tolist()
    return [[answer == "yes" for answer in answers if answer in ("yes", "no")] for answers in answers_by_clip]


def _votes_from_alarm_ratings(clips: list[Clip], grid: AnswerGrid, event: Event) -> list[list[bool]]:
    """For raters who saw only overlays, and so were never asked whether the event happened."""
    keys = questions_about(event)
    ratings_by_clip, reasons_by_clip = grid.values(keys.rating).tolist(), grid.values(keys.reason).tolist()
    votes = []
    for clip, ratings, reasons in zip(clips, ratings_by_clip, reasons_by_clip, strict=True):
        fired = clip.run.verdict_on(event) == ALARM
        cast = (
            vote_from_alarm_rating(fired=fired, rating=rating, reason=reason)
            for rating, reason in zip(ratings, reasons, strict=True)
            if isinstance(rating, int)
        )
        votes.append([vote for vote in cast if vote is not None])
    return votes
