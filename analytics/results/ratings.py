"""What the raters answered, and how well they agree."""

from collections import Counter
from dataclasses import asdict
from typing import Any

import numpy as np

from evaluation.design.question_kinds import CANNOT_JUDGE, LIKERT, Summary
from evaluation.design.questionnaire import Part, Question, questions_about
from evaluation.models import Participant, Study

from ..stats.agreement import consistency, leniency, reliability
from ..stats.likert import mean_spread_within_clips, spread, spread_of_clip_means
from .answers import AnswerGrid, as_numbers
from .schema import ChoiceItem, Consistency, EventItem, Option, RaterRow, RatingItem, Reliability

ABOUT_CLIPS: tuple[Part, ...] = ("realism", "events", "alarms")
WITH_LENIENCY: tuple[Part, ...] = ("realism", "alarms")


def rating_items(study: Study, grid: AnswerGrid) -> list[RatingItem]:
    """The summary of each statement that the study's protocol asks raters to rate."""
    return [
        _rating_item(question, grid)
        for question in study.instrument.questions
        if question.kind.summary is Summary.RATINGS and (study.is_blind_first or question.part != "events")
    ]


def _rating_item(question: Question, grid: AnswerGrid) -> RatingItem:
    given = Counter(grid.given(question.key))
    counts = {"counts": [given[rating] for rating in LIKERT], "cannot_judge": given[CANNOT_JUDGE]}
    if question.part not in ABOUT_CLIPS:
        # Sorted, so that the order in which the database returned them cannot change the last digit.
        of_raters = spread(np.sort(as_numbers(given.elements())))
        return RatingItem(**_names(question), **counts, **asdict(of_raters))
    ratings = grid.numbers(question.key)
    return RatingItem(
        **_names(question),
        **counts,
        **asdict(spread_of_clip_means(ratings)),
        reliability=Reliability(**reliability(ratings, LIKERT)),
        sd_within_clips=mean_spread_within_clips(ratings),
    )


def choice_items(study: Study, grid: AnswerGrid) -> list[ChoiceItem]:
    """How often each option was picked, for each question with options that anyone has answered."""
    items = []
    for question in study.instrument.questions:
        if question.kind.summary is Summary.COUNTS and (given := Counter(grid.given(question.key))):
            options = [Option(key=key, text=words, n=given[key]) for key, words in question.choices]
            items.append(ChoiceItem(**_names(question), n=given.total(), options=options))
    return items


def event_items(study: Study, grid: AnswerGrid) -> list[EventItem]:
    """The agreement of the blind yes-or-no answers that the labels come from. Overlay-only studies have none."""
    if not study.is_blind_first:
        return []
    items = []
    for event in study.instrument.events:
        question = study.instrument.by_key[questions_about(event).seen]
        seen = grid.values(question.key)
        votes = np.select([seen == "yes", seen == "no"], [1.0, 0.0], np.nan)
        items.append(EventItem(**_names(question), reliability=Reliability(**reliability(votes, (0, 1)))))
    return items


def rater_rows(study: Study, grid: AnswerGrid, participants: dict[int, Participant]) -> list[RaterRow]:
    """The leniency and consistency of each rater who has answered. `participants` has them by number."""

    def ratings_in(*parts: Part, repeat: bool = False) -> np.ndarray:
        """A row for each statement and clip, and a column for each rater."""
        rated = [question for question in study.instrument.in_parts(*parts) if question.kind.summary is Summary.RATINGS]
        return np.vstack([grid.numbers(question.key, repeat=repeat) for question in rated])

    leniencies = {part: leniency(ratings_in(part)) for part in WITH_LENIENCY}
    first, again = ratings_in(*ABOUT_CLIPS), ratings_in(*ABOUT_CLIPS, repeat=True)
    return [
        RaterRow(
            rater=str(participants[number]),
            is_simulated=participants[number].is_simulated,
            ratings=int((~np.isnan(first[:, column])).sum()),
            leniency={part: of_raters[column] for part, of_raters in leniencies.items()},
            repeats=Consistency(**consistency(first[:, column], again[:, column])),
        )
        for column, number in enumerate(grid.raters)
    ]


def _names(question: Question) -> dict[str, Any]:
    return {"key": question.key, "label": question.label, "part": question.part}
