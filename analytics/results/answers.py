"""A study's answers as one table: a row an answer, with clips and raters by their numbers."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from django.db.models import TextField
from django.db.models.functions import Cast

from evaluation.models import Study
from evaluation.rating.answers import standing_answers

COLUMNS = ["rater", "clip", "stage", "is_repeat", "question", "value"]
NO_CLIP = 0


def answers_from(rows: Iterable[Sequence[Any]]) -> pd.DataFrame:
    """The table of rows that have the COLUMNS in that order. An answer about no clip gets NO_CLIP."""
    table = pd.DataFrame(list(rows), columns=COLUMNS, dtype=object)
    table["clip"] = pd.to_numeric(table["clip"]).fillna(NO_CLIP)
    return table.astype({"rater": int, "clip": int, "is_repeat": bool})


def current_answers(study: Study) -> pd.DataFrame:
    """The table of the answers that stand in the study now."""
    of_the_step = ["step__participant__number", "step__clip__number", "step__stage", "step__is_repeat"]
    given = standing_answers([study]).order_by()
    table = answers_from(given.values_list(*of_the_step, "question", Cast("value", TextField())))
    codes, texts = pd.factorize(table["value"])  # Few values differ, so each is parsed once.
    table["value"] = np.array([json.loads(text) for text in texts], object)[codes]
    return table


class AnswerGrid:
    """Each question's answers with a row a clip and a column a rater."""

    def __init__(self, answers: pd.DataFrame, clips: list[int]) -> None:
        self.raters: list[int] = np.unique(answers["rater"]).tolist()
        self._clips = clips
        self._groups = dict(iter(answers.groupby(["question", "is_repeat"])))

    def values(self, question: str, *, repeat: bool = False) -> np.ndarray:
        """The answers to a question at the clips' first showings, or with `repeat` their second. None for no answer."""
        grid = np.full((len(self._clips), len(self.raters)), None)
        if (answers := self._groups.get((question, repeat))) is not None:
            rows = np.searchsorted(self._clips, answers["clip"])
            columns = np.searchsorted(self.raters, answers["rater"])
            grid[rows, columns] = answers["value"]
        return grid

    def numbers(self, question: str, *, repeat: bool = False) -> np.ndarray:
        """As `values`, but with NaN for no answer and for "cannot judge"."""
        grid = self.values(question, repeat=repeat)
        return as_numbers(grid.ravel()).reshape(grid.shape)

    def given(self, question: str) -> list[Any]:
        """All the answers to a question, about a clip or not, without second showings."""
        rows = self._groups.get((question, False))
        return [] if rows is None else rows["value"].tolist()


def as_numbers(values: Iterable[Any]) -> np.ndarray:
    """The values as floats, with NaN for each that is no number."""
    return np.array([value if type(value) in (int, float) else np.nan for value in values], float)
