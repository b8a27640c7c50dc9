"""What becomes of a video's earlier runs when it is blurred anew. Their overlays show the old footage, and must go."""

from functools import partial
from pathlib import Path
from uuid import UUID

from django.core.files.storage import default_storage
from django.db import transaction

from ..models import Run, Video
from ..runs.rescoring import load_track
from ..storage.erasure import delete_each
from ..vision.alarms.summary import verdicts_in
from ..vision.pipeline import Outputs, analyze
from ..vision.pose.estimator import Replay
from .attempt import Attempt
from .kinds import AnalysisJob


def _is_in_a_study(run: Run) -> bool:
    return Run.objects.used_by_studies().filter(pk=run.pk).exists()


def redraw_overlays(attempt: Attempt, video: Video, clean: Path) -> dict[UUID, str]:
    """Stores an overlay on the new `clean` footage for each earlier run that stays, and returns their names.

    A run stays unless the job repeats it and no study uses it. Its name is empty if today's rules give other verdicts
    than it has, since raters must see the alarms that are scored.
    """
    arguments = AnalysisJob.of(attempt.job)
    overlays = {}
    for run in video.runs.all():
        is_repeated = run.profile_values == arguments.values and run.bed_region == arguments.bed_region
        if is_repeated and not _is_in_a_study(run):
            continue
        path = attempt.scratch / f"overlay-{run.pk}.mp4"
        pose = Replay(load_track(run), run.model_sha256)
        drawn = analyze(clean, run.profile, Outputs(path), pose=pose, on_progress=lambda share: attempt.report(1))
        has_its_alarms = verdicts_in(drawn.summary) == run.verdicts
        overlays[run.pk] = attempt.store(path, folder=video.folder) if has_its_alarms else ""
    return overlays


def replace_earlier_footage(video: Video, new: Run, overlays: dict[UUID, str]) -> None:
    """Gives the runs before `new` their redrawn overlays, and deletes the others and every file of the old footage."""
    files = [video.clean, video.thumbnail]
    for run in video.runs.exclude(pk=new.pk):
        files.append(run.overlay)
        if run.pk in overlays or _is_in_a_study(run):  # A study may have taken a repeated run just now.
            Run.objects.filter(pk=run.pk).update(overlay=overlays.get(run.pk, new.overlay))
        else:
            files += [run.landmarks, run.timeline, run.scene]
            run.delete()
    names = {str(file) for file in files if file}
    transaction.on_commit(partial(delete_each, names, default_storage.delete))
