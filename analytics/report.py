"""A study's figures, as plain data. The page, every file and the API all show this."""

import json
from collections import Counter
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
from evaluation.models import Step, Study
from evaluation.progress import state_of, with_progress
from evaluation.questionnaire import WILL_NOT_PLAY
from evaluation.studies import locked_for
from processing.models import Job
from processing.preparing.attributes import TABLE_1, composition
from processing.vision.rules.readings import ALARMS

from .answers import Grid, answers_from, current_answers
from .figures.performance import alarm_figures, cell_of
from .figures.ratings import choice_items, event_agreement, likert_items, rater_rows
from .figures.robustness import sweep_figures
from .labels import labelling_of, labels_of
from .models import SavedAnswers, SavedReport
from .stats.metrics import RESAMPLES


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
    for alarm in ALARMS:
        for row, judged in zip(rows, labels_of(study, clips, grid, alarm, labelling), strict=True):
            row[alarm] = judged | {"cell": cell_of(judged)}
    states = Counter(map(state_of, participants.values()))
    sweeps = study.sweeps.filter(job__status=Job.Status.DONE).select_related("job")
    figures = {
        "name": study.name,
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "seed": study.seed,
        "resamples": RESAMPLES,
        "versions": _versions(),
        "design": {name: getattr(study, name) for name in ("protocol", "purpose", "raters_per_clip", "repeats")}
        | {"label_source": str(labelling.source), "quorum": labelling.quorum}
        | {"profiles": sorted({clip.run.profile_name for clip in clips})},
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
        "alarms": {alarm: alarm_figures(rows, alarm, study.seed) for alarm in ALARMS},
        "sweeps": [sweep_figures(sweep, rows, study.seed) for sweep in sweeps],
        "clips": rows,
    }
    return Report(figures, answers)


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
