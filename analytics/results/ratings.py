"""What the raters answered, and how well they agree."""

from collections import Counter
from dataclasses import asdict
from typing import Any

import numpy as np

from evaluation.design.questionnaire import CANNOT_JUDGE, LIKERT, Question
from evaluation.models import Participant, Study

from ..stats.agreement import consistency, leniency, reliability
from ..stats.likert import mean_spread_within_clips, spread, spread_of_clip_means
from .answers import Grid, as_numbers

ABOUT_CLIPS = ("realism", "events", "alarms")


def likert_items(study: Study, grid: Grid) -> list[dict[str, Any]]:
    items = []
    for question in study.asks.questions:
        given = Counter(grid.given(question.key))
        if question.kind != "likert" or (question.part == "events" and not study.is_blind_first):
            continue
        item = {"counts": [given[rating] for rating in LIKERT], "cannot_judge": given[CANNOT_JUDGE]}
        if question.part in ABOUT_CLIPS:
            ratings = grid.numbers(question.key)
            found = asdict(spread_of_clip_means(ratings)) | {"reliability": reliability(ratings, LIKERT)}
            found["sd_within_clips"] = mean_spread_within_clips(ratings)
        else:
            found = asdict(spread(np.sort(as_numbers(given.elements()))))
        items.append(_named(question) | item | found)
    return items


def choice_items(study: Study, grid: Grid) -> list[dict[str, Any]]:
    items = []
    for question in study.asks.questions:
        if question.kind == "choice" and (given := Counter(grid.given(question.key))):
            options = [{"key": key, "text": words, "n": given[key]} for key, words in question.choices]
            items.append(_named(question) | {"n": given.total(), "options": options})
    return items


def event_agreement(study: Study, grid: Grid) -> list[dict[str, Any]]:
    """Of the blind yes-or-no answers that the labels come from."""
    items = []
    for question in study.asks.in_parts("events") if study.is_blind_first else ():
        if question.key.endswith("_seen"):
            seen = grid.values(question.key)
            votes = np.select([seen == "yes", seen == "no"], [1.0, 0.0], np.nan)
            items.append(_named(question) | {"reliability": reliability(votes, (0, 1))})
    return items


def rater_rows(study: Study, grid: Grid, participants: dict[int, Participant]) -> list[dict[str, Any]]:
    def stacked(*parts: Any, repeat: bool = False) -> np.ndarray:
        keys = [question.key for question in study.asks.in_parts(*parts) if question.kind == "likert"]
        return np.vstack([grid.numbers(key, repeat=repeat) for key in keys])

    lenient = {part: leniency(stacked(part)) for part in ("realism", "alarms")}
    first, again = stacked(*ABOUT_CLIPS), stacked(*ABOUT_CLIPS, repeat=True)
    return [
        {
            "rater": str(participants[number]),
            "is_simulated": participants[number].is_simulated,
            "ratings": int((~np.isnan(first[:, column])).sum()),
            "leniency": {part: values[column] for part, values in lenient.items()},
            "repeats": consistency(first[:, column], again[:, column]),
        }
        for column, number in enumerate(grid.raters)
    ]


def _named(question: Question) -> dict[str, Any]:
    return {"key": question.key, "label": question.label, "part": question.part}
