"""Keeping single raters out of a report's figures."""

import json
from typing import Any

from evaluation.models import Participant

from ..models import SavedReport

SMALLEST_GROUP = 5  # raters; with fewer, a count of their ages or genders tells too much about each


def without_small_groups(figures: dict[str, Any]) -> dict[str, Any]:
    """The figures without the items about the raters themselves that too few have answered."""

    def kept(items: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [item for item in items if item["part"] != "about" or item["n"] >= SMALLEST_GROUP]

    return figures | {"choices": kept(figures["choices"]), "likert": kept(figures["likert"])}


def erase_from_saved_reports(*, participant: Participant, **signal: Any) -> None:
    """Removes her own row from each saved report of her study. What it says about all the raters together stays."""
    for saved in SavedReport.objects.filter(study=participant.study_id).select_for_update():
        figures = json.loads(saved.figures)
        others = [row for row in figures["raters"] if row["rater"] != str(participant)]
        if len(others) < len(figures["raters"]):
            saved.figures = json.dumps(without_small_groups(figures) | {"raters": others})
            saved.save(update_fields=["figures"])
