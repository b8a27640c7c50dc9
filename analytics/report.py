"""A study's figures, as plain data. The page, the PDF and the API all show this."""

from dataclasses import asdict
from typing import Any

import numpy as np

from evaluation.models import Answer, Study
from processing.vision.rules.readings import ALARMS

from .stats.consensus import majority, vote_from_alarm_rating
from .stats.icc import intraclass_correlations
from .stats.likert import spread_of_clip_means
from .stats.metrics import CELLS, confusion, performance


def build_report(study: Study) -> dict[str, Any]:
    clips = list(study.clips.select_related("run"))
    raters = list(study.participants.filter(steps__answers__isnull=False).distinct())
    rows = Answer.objects.filter(step__participant__study=study).values_list(
        "question", "step__clip", "step__participant", "value"
    )
    answers = {(question, clip, rater): value for question, clip, rater, value in rows}

    def table(key: str) -> np.ndarray:
        values = [answers.get((key, clip.pk, rater.pk)) for clip in clips for rater in raters]
        return np.array([value if isinstance(value, int) else np.nan for value in values]).reshape(
            len(clips), len(raters)
        )

    alarms = {}
    for alarm in ALARMS:
        ratings = table(f"{alarm}_alarm")
        scored = []
        for clip, row in zip(clips, ratings, strict=True):
            verdict = getattr(clip.run, alarm)
            votes = [
                vote_from_alarm_rating(
                    fired=verdict == "alarm", rating=rating, reason=answers.get((f"{alarm}_reason", clip.pk, rater.pk))
                )
                for rater, rating in zip(raters, row, strict=True)
                if not np.isnan(rating)
            ]
            label = majority([vote for vote in votes if vote is not None], quorum=1).label
            if label is not None and verdict != "unobservable":
                scored.append((label, verdict == "alarm"))
        counts = confusion(*np.array(scored, bool).reshape(-1, 2).T)
        alarms[alarm] = {
            "icc": asdict(intraclass_correlations(ratings)["3,k"]),
            "confusion": dict(zip(CELLS, counts.tolist(), strict=True)),
            "unscored": len(clips) - len(scored),
            "metrics": {name: asdict(metric) for name, metric in performance(counts, seed=study.seed).items()},
        }
    return {
        "name": study.name,
        "clips": len(clips),
        "raters": len(raters),
        "simulated_raters": sum(rater.is_simulated for rater in raters),
        "realism": [
            {"label": question.label} | asdict(spread_of_clip_means(table(question.key)))
            for question in study.asks.in_parts("realism")
        ],
        "alarms": alarms,
    }
