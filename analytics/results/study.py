"""A study's figures, as plain data. The page, every file and the API all show this."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any
from uuid import UUID

import pandas as pd
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.audit import record
from accounts.models import User
from evaluation.design.labelling import labelling_of
from evaluation.design.locking import locked_for
from evaluation.design.questionnaire import WILL_NOT_PLAY
from evaluation.models import Clip, Step, Study
from evaluation.raters.progress import state_of, with_progress
from processing.library.attributes import TABLE_1, composition
from processing.models import Job
from processing.vision.alarms.events import EVENTS

from ..models import SavedAnswers, SavedReport
from ..robustness.results import sweep_figures
from ..stats.metrics import RESAMPLES
from .answers import Grid, answers_from, current_answers
from .labels import delays_of, labels_of
from .performance import alarm_figures, cell_of, unpooled_figures
from .ratings import choice_items, event_agreement, likert_items, rater_rows

FORMAT = 2  # of the figures. Those that 0.1.0 saved have no such key, and count as 1.


@dataclass(frozen=True)
class Report:
    figures: dict[str, Any]  # holds no free text, and no one rater's demographics
    answers: pd.DataFrame


@cache
def _versions() -> dict[str, str]:
    return {package: version(package) for package in ("aura-icu", "mediapipe", "numpy", "scipy", "krippendorff")}


def current_report(study: Study) -> Report:
    answers = current_answers(study)
    clips = list(study.clips.select_related("run__video"))
    grid = Grid(answers, [clip.number for clip in clips])
    participants = {participant.number: participant for participant in with_progress(study)}
    labelling = labelling_of(study)

    rows: list[dict[str, Any]] = [
        {
            "clip": str(clip),
            "number": clip.number,
            "name": clip.run.video.name,
            "run": str(clip.run_id),
            "video": str(clip.run.video_id),
        }
        | {"attributes": {key: clip.run.video.attributes[key] for key in TABLE_1 if key in clip.run.video.attributes}}
        for clip in clips
    ]
    for alarm in EVENTS:
        for row, judged in zip(rows, labels_of(study, clips, grid, alarm, labelling), strict=True):
            row[alarm] = judged | {"cell": cell_of(judged)}
    rated_by = _places_by_profile(clips)
    states = Counter(map(state_of, participants.values()))
    sweeps = study.sweeps.filter(job__status=Job.Status.DONE).select_related("job")
    figures = {
        "format": FORMAT,
        "name": study.name,
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "seed": study.seed,
        "resamples": RESAMPLES,
        "versions": _versions(),
        "versions_of_runs": sorted({clip.run.aura_version for clip in clips}),
        "design": {name: getattr(study, name) for name in ("protocol", "purpose", "raters_per_clip", "repeats")}
        | {"label_source": str(labelling.source), "quorum": labelling.quorum}
        | {"profiles": list(rated_by)},
        "questions": [question.model_dump(mode="json") for question in study.asks.questions],
        "scale": study.asks.scale,
        "simulated_raters": sum(participants[number].is_simulated for number in grid.raters),
        "flow": {
            "clips": len(clips),
            "raters_invited": len(participants),
            "raters_consented": sum(participant.consented_at is not None for participant in participants.values()),
            "raters_finished": states["Finished"],
            "raters_withdrawn": states["Withdrawn"],
            "raters_with_answers": len(grid.raters),
            "answers": len(answers),
            "showings_that_would_not_play": int((answers["question"] == WILL_NOT_PLAY).sum()),
        },
        "composition": composition(row["attributes"] for row in rows),
        "likert": likert_items(study, grid),
        "choices": choice_items(study, grid),
        "events": event_agreement(study, grid),
        "raters": rater_rows(study, grid, participants),
        **_accuracy(rows, rated_by, {alarm: delays_of(clips, grid, alarm) for alarm in EVENTS}, study.seed),
        "sweeps": [sweep_figures(sweep, rows, rated_by, study.seed) for sweep in sweeps],
        "clips": rows,
    }
    return Report(figures, answers)


def _places_by_profile(clips: list[Clip]) -> dict[str, list[int]]:
    """For each profile, the places of the clips that it scored. Two that share a name but not their values differ."""
    places = defaultdict(list)
    for place, clip in enumerate(clips):
        places[clip.run.profile_name, json.dumps(clip.run.profile_values, sort_keys=True)].append(place)
    named: dict[str, list[int]] = {}
    seen: Counter[str] = Counter()
    for (name, _), scored in sorted(places.items()):
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name} ({seen[name]})"] = scored
    return named


def _accuracy(
    rows: list[dict[str, Any]], rated_by: dict[str, list[int]], delays: dict[str, dict[int, float | None]], seed: int
) -> dict[str, Any]:
    """`alarms` and, where several profiles scored the clips, each one's own figures in `by_profile`."""

    def of_alarms(clips: list[dict[str, Any]]) -> dict[str, Any]:
        return {alarm: alarm_figures(clips, alarm, delays[alarm], seed) for alarm in EVENTS}

    if len(rated_by) < 2:
        return {"alarms": of_alarms(rows), "by_profile": []}
    by_profile = []
    for profile, places in rated_by.items():
        clips = [rows[place] for place in places]
        by_profile.append({"profile": profile, "clips": [clip["number"] for clip in clips], "alarms": of_alarms(clips)})
    return {"alarms": {alarm: unpooled_figures(rows, alarm) for alarm in EVENTS}, "by_profile": by_profile}


def save_report(*, by: User, study: Study) -> SavedReport:
    report = current_report(study)
    with transaction.atomic():
        saved = locked_for(by, study).saved_reports.create(figures=json.dumps(report.figures, allow_nan=False))
        steps = Step.objects.filter(participant__study=study, stage=Step.Stage.ABOUT)
        step_of = dict(steps.values_list("participant__number", "pk"))
        SavedAnswers.objects.bulk_create(
            SavedAnswers(report=saved, step_id=step_of[rater], rows=rows.to_numpy().tolist())
            for rater, rows in report.answers.groupby("rater")
            if rater in step_of
        )
        record(by, "saved report", saved)
    return saved


def saved_report(saved: SavedReport) -> Report:
    rows = (row for part in saved.answers.values_list("rows", flat=True) for row in part)
    return Report(json.loads(saved.figures), answers_from(rows))


def find_report(study: Study, saved_id: UUID | None) -> Report:
    return saved_report(get_object_or_404(study.saved_reports, pk=saved_id)) if saved_id else current_report(study)
