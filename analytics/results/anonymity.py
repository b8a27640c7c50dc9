"""Keeping single raters out of a study's results."""

import json
from typing import Any

from evaluation.models import Participant

from ..models import SavedReport
from .schema import ChoiceItem, RatingItem, Results

SMALLEST_GROUP = 5  # raters; with fewer, a count of their ages or genders tells too much about each


def without_small_groups(results: Results) -> Results:
    """The results without the items about the raters themselves that too few have answered."""

    def is_safe(item: ChoiceItem | RatingItem) -> bool:
        return item.part != "about" or item.n >= SMALLEST_GROUP

    choices = [item for item in results.choices if is_safe(item)]
    likert = [item for item in results.likert if is_safe(item)]
    return results.model_copy(update={"choices": choices, "likert": likert})


def erase_from_saved_reports(*, participant: Participant, **signal: Any) -> None:
    """Removes a rater's own row from each saved report of the study. What it says about all raters together stays."""
    for saved in SavedReport.objects.filter(study=participant.study_id).select_for_update():
        results = Results.model_validate(json.loads(saved.figures))
        others = [row for row in results.raters if row.rater != str(participant)]
        if len(others) < len(results.raters):
            erased = without_small_groups(results).model_copy(update={"raters": others})
            saved.figures = json.dumps(erased.as_json())
            saved.save(update_fields=["figures"])
