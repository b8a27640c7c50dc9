"""A sheet is what one rater's page is given of one stage. Nothing in it names a video, a run or another rater."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from ..design.stages import CLIP_STAGES, PRACTICE_FOR, Stage
from ..models import Answer, Participant, Step, Study
from ..raters.assignment import expected_seconds
from .answers import unfitting_choices

PREVIEW_CLIPS = 100  # at most
PRACTICE_FRAME_RATE = 25  # frames a second, assumed for a step that has no clip of the study


def sheet_of(participant: Participant, stage: str) -> dict[str, Any]:
    """The rater's steps in this stage, each with its video's address and the answers so far."""
    if stage in PRACTICE_FOR:
        return _practice_sheet(participant.study, stage)
    steps = participant.steps.filter(stage=stage)
    answers = _answers_by_step(steps)
    needed = ["participant", "stage", "seconds", "clip__run__verdicts", "clip__run__video__frame_rate"]
    entries = []
    for step in steps.select_related("clip__run__video").only(*needed):
        video_url = reverse("step-video", args=[step.pk]) if step.clip else None
        entries.append(_entry(step, video_url) | {"answers": answers[step.pk]})
    return _sheet(participant.study, stage, entries)


def _answers_by_step(steps: QuerySet[Step]) -> dict[UUID, dict[str, Any]]:
    """Each step's answers by their questions' keys. A step without any has an empty entry."""
    answers: dict[UUID, dict[str, Any]] = defaultdict(dict)
    rows = Answer.objects.filter(step__in=steps).values_list("step", "question", "value", "given_at")
    for step_id, question, value, given_at in rows:
        answers[step_id][question] = {"value": value, "given_at": given_at}
    return answers


def preview_sheet(study: Study, stage: str) -> dict[str, Any]:
    """A sheet for a researcher's preview, from steps that are never saved. Its videos come from the library."""
    if stage in PRACTICE_FOR:
        return _practice_sheet(study, stage)
    if stage not in CLIP_STAGES:
        return _sheet(study, stage, [_entry(Step(stage=stage), None)])
    entries = []
    for clip in study.clips.select_related("run__video")[:PREVIEW_CLIPS]:
        if stage == Stage.CLEAN:
            video_url = reverse("api-video-clean", args=[clip.run.video_id])
        else:
            video_url = reverse("api-run-overlay", args=[clip.run_id])
        entries.append(_entry(Step(stage=stage, clip=clip), video_url))
    return _sheet(study, stage, entries)


def _practice_sheet(study: Study, stage: str) -> dict[str, Any]:
    return _sheet(study, stage, [_entry(Step(stage=stage), reverse("practice-video", args=[study.pk, stage]))])


def _entry(step: Step, video_url: str | None) -> dict[str, Any]:
    return {
        "id": step.pk,
        "video": video_url,
        "frame_rate": step.clip.run.video.frame_rate if step.clip else PRACTICE_FRAME_RATE,
        "unfitting": unfitting_choices(step),
        "seconds": step.seconds,
        "answers": {},
    }


def _sheet(study: Study, stage: str, entries: list[dict[str, Any]]) -> dict[str, Any]:
    """The steps' entries, with what the page needs to estimate the time left and to date answers by the server."""
    expected = expected_seconds(study)
    _, step_seconds = expected[stage]
    later_stages = list(expected.values())[list(expected).index(stage) + 1 :]
    return {
        "steps": entries,
        "step_seconds": step_seconds,
        "later_seconds": sum(steps * seconds for steps, seconds in later_stages),
        "now": timezone.now(),
    }
