"""Working out a study's results, and saving and finding them. The page, every file and the API all show these."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from uuid import UUID

import pandas as pd
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.audit import record
from accounts.models import User
from evaluation.design.labelling import Labelling, labelling_of
from evaluation.design.locking import locked_for
from evaluation.design.questionnaire import WILL_NOT_PLAY, Question
from evaluation.models import Clip, Participant, Step, Study
from evaluation.raters.progress import RaterState, state_of, with_progress
from processing.library.attributes import TABLE_1, composition

from ..models import SavedAnswers, SavedReport
from ..robustness.results import robustness_of
from ..stats.metrics import RESAMPLES
from .answers import NO_CLIP, AnswerGrid, answers_from, current_answers
from .labels import delays_of, judgements_of
from .performance import performance_of, unpooled
from .ratings import choice_items, event_items, rater_rows, rating_items
from .schema import FORMAT, Attribute, ClipRow, Design, Flow, Performance, ProfilePerformance, Results, Unpooled

CITED_PACKAGES = ("aura-icu", "openvino", "numpy", "scipy", "krippendorff")


@dataclass(frozen=True)
class Report:
    """A study's results, with the table of the answers behind them."""

    results: Results
    answers: pd.DataFrame

    @cached_property
    def clip_codes(self) -> dict[int, str]:
        """By its number in `answers`, each clip's code. NO_CLIP has a blank one."""
        return {NO_CLIP: ""} | {clip.number: clip.clip for clip in self.results.clips}


def current_report(study: Study) -> Report:
    """The report from the study's answers, labels and robustness analyses as they are now."""
    answers = current_answers(study)
    clips = list(study.clips.select_related("run__video"))
    grid = AnswerGrid(answers, [clip.number for clip in clips])
    participants = {participant.number: participant for participant in with_progress(study)}
    labelling = labelling_of(study)
    rows = _clip_rows(study, clips, grid, labelling)
    places = _places_by_profile(clips)
    alarms, by_profile = _performance(study, clips, grid, rows, places)
    analyses = study.robustness_analyses.filter(variants__isnull=False)
    results = Results(
        format=FORMAT,
        name=study.name,
        made_at=timezone.now().isoformat(timespec="seconds"),
        seed=study.seed,
        resamples=RESAMPLES,
        versions=_versions(),
        versions_of_runs=sorted({clip.run.aura_version for clip in clips}),
        design=_design(study, labelling, profiles=list(places)),
        # Dumped first, so that a field that the study left to its default is stated too.
        questions=[Question(**question.model_dump()) for question in study.instrument.questions],
        scale=list(study.instrument.scale),
        simulated_raters=sum(participants[number].is_simulated for number in grid.raters),
        flow=_flow(clips, list(participants.values()), answers),
        composition=[Attribute(**attribute) for attribute in composition(row.attributes for row in rows)],
        likert=rating_items(study, grid),
        choices=choice_items(study, grid),
        events=event_items(study, grid),
        raters=rater_rows(study, grid, participants),
        alarms=alarms,
        by_profile=by_profile,
        sweeps=[robustness_of(analysis, rows, places, study.seed) for analysis in analyses],
        clips=rows,
    )
    return Report(results, answers)


@cache
def _versions() -> dict[str, str]:
    return {package: version(package) for package in CITED_PACKAGES}


def _design(study: Study, labelling: Labelling, *, profiles: list[str]) -> Design:
    return Design(
        protocol=study.protocol,
        purpose=study.purpose,
        raters_per_clip=study.raters_per_clip,
        repeats=study.repeats,
        label_source=labelling.source,
        quorum=labelling.quorum,
        profiles=profiles,
    )


def _flow(clips: list[Clip], participants: list[Participant], answers: pd.DataFrame) -> Flow:
    states = Counter(map(state_of, participants))
    return Flow(
        clips=len(clips),
        raters_invited=len(participants),
        raters_consented=sum(participant.consented_at is not None for participant in participants),
        raters_finished=states[RaterState.FINISHED],
        raters_withdrawn=states[RaterState.WITHDRAWN],
        raters_with_answers=answers["rater"].nunique(),
        answers=len(answers),
        showings_that_would_not_play=int((answers["question"] == WILL_NOT_PLAY).sum()),
    )


def _clip_rows(study: Study, clips: list[Clip], grid: AnswerGrid, labelling: Labelling) -> list[ClipRow]:
    by_event = {event.key: judgements_of(study, clips, grid, event, labelling) for event in study.instrument.events}
    return [
        ClipRow(
            clip=str(clip),
            number=clip.number,
            name=clip.run.video.name,
            run=str(clip.run_id),
            video=str(clip.run.video_id),
            attributes={key: clip.run.video.attributes[key] for key in TABLE_1 if key in clip.run.video.attributes},
            **{key: judgements[place] for key, judgements in by_event.items()},
        )
        for place, clip in enumerate(clips)
    ]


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


def _performance(
    study: Study, clips: list[Clip], grid: AnswerGrid, rows: list[ClipRow], places: dict[str, list[int]]
) -> tuple[dict[str, Performance | Unpooled], list[ProfilePerformance]]:
    """The `alarms` and `by_profile` of the results."""
    events = study.instrument.events
    delays = {event.key: delays_of(clips, grid, event) for event in events}

    def on(scored: list[ClipRow]) -> dict[str, Performance]:
        return {event.key: performance_of(scored, event, delays[event.key], study.seed) for event in events}

    if len(places) < 2:
        return {**on(rows)}, []
    by_profile = []
    for profile, its_places in places.items():
        scored = [rows[place] for place in its_places]
        by_profile.append(ProfilePerformance(profile=profile, clips=[row.number for row in scored], alarms=on(scored)))
    return {event.key: unpooled(rows, event) for event in events}, by_profile


def save_report(*, by: User, study: Study) -> SavedReport:
    """Freezes the study's present results, and the answers behind them. Refuses anyone who does not manage it."""
    report = current_report(study)
    figures = json.dumps(report.results.as_json(), allow_nan=False)
    with transaction.atomic():
        saved = locked_for(by, study).saved_reports.create(figures=figures)
        steps = Step.objects.filter(participant__study=study, stage=Step.Stage.ABOUT)
        step_of = dict(steps.values_list("participant__number", "pk"))
        SavedAnswers.objects.bulk_create(
            SavedAnswers(report=saved, step_id=step_of[rater], rows=rows.to_numpy().tolist())
            for rater, rows in report.answers.groupby("rater")
            if rater in step_of  # Otherwise the rater has been erased just now.
        )
        record(by, "saved report", saved)
    return saved


def saved_report(saved: SavedReport) -> Report:
    """The report as it was frozen, without the answers of raters who have been erased since."""
    rows = (row for part in saved.answers.values_list("rows", flat=True) for row in part)
    return Report(Results.model_validate(json.loads(saved.figures)), answers_from(rows))


def find_report(study: Study, saved_id: UUID | None) -> Report:
    """The study's saved report with this id, or with None the current one. Raises Http404 if it has no such report."""
    if saved_id is None:
        return current_report(study)
    return saved_report(get_object_or_404(study.saved_reports, pk=saved_id))
