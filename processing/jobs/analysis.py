"""The job that turns an upload into a run."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction

from ..models import VERSION, Run, SceneModel, Video
from ..runs.rescoring import load_track, run_with_landmarks
from ..vision.alarms.profiles import Profile, parse_profile
from ..vision.alarms.scores import timeline
from ..vision.alarms.summary import verdicts_in
from ..vision.methods import pose_for
from ..vision.pipeline import Analysis, Outputs, analyze
from ..vision.pose.bed_region import BedRegion
from ..vision.pose.estimator import PoseEstimator, Replay
from ..vision.scene.detector import SceneDetector
from ..vision.scene.watcher import SceneWatcher
from ..vision.video.blur import strength_for
from ..vision.video.faces import largest_face
from ..vision.video.probe import BadVideo
from .attempt import Attempt, JobFailed
from .kinds import AnalysisJob
from .redrawing import redraw_overlays, replace_earlier_footage


def make_run(attempt: Attempt, arguments: AnalysisJob) -> None:
    job, scratch = attempt.job, attempt.scratch
    video = Video.objects.get(jobs=job)
    profile, again = parse_profile(arguments.values), arguments.blur_again
    # Real footage loses its original once it is blurred. Later runs draw on the blurred copy.
    source = video.original or video.clean
    if not source:
        raise JobFailed("The original is no longer here. Upload it again.")
    video_files = (
        {} if video.clean and not again else {"clean": scratch / "clean.mp4", "thumbnail": scratch / "thumbnail.jpg"}
    )
    run_files = {
        "overlay": scratch / "overlay.mp4",
        "landmarks": scratch / "landmarks.npz",
        "timeline": scratch / "timeline.json",
    }
    pose = _pose(video, profile, arguments.bed_region)
    model, watcher = SceneModel.objects.filter(is_active=True).first(), None
    if model:
        path = attempt.local_path(model.file)
        watcher = SceneWatcher(SceneDetector(path), pose, is_blurred=video.footage != Video.Footage.SYNTHETIC)
    try:
        path = attempt.local_path(source)
        blur = again or (_blur_for_original(video, path, attempt) if video.original else None)
        analysis = analyze(
            path,
            profile,
            Outputs(run_files["overlay"], **video_files),
            pose=pose,
            blur=blur,
            on_picture=watcher.see if watcher else lambda picture: None,
            threads=attempt.threads,
            on_progress=attempt.report,
        )
    except BadVideo as refusal:
        raise JobFailed(str(refusal)) from refusal

    result = analysis.summary
    if model and watcher:
        care = watcher.summary(analysis.track.duration)
        result = result | {"scene": care | {"model": model.name, "model_sha256": model.sha256}}
        run_files["scene"] = scratch / "scene.json"
        run_files["scene"].write_text(json.dumps(watcher.boxes_over_time(), separators=(",", ":")))
    analysis.track.save(run_files["landmarks"])
    run_files["timeline"].write_text(json.dumps(timeline(analysis.readings, profile) | result))
    _publish(attempt, video, analysis, result, run_files, video_files, blur)


def _blur_for_original(video: Video, path: Path, attempt: Attempt) -> float | None:
    if video.blur_strength or video.footage != Video.Footage.REAL:
        return video.blur_strength
    # The bar stays at its start meanwhile, but the reports show that the job has not stalled.
    return strength_for(largest_face(path, threads=attempt.threads, on_progress=lambda share: attempt.report(0)))


def _publish(
    attempt: Attempt,
    video: Video,
    analysis: Analysis,
    result: dict[str, Any],
    run_files: dict[str, Path],
    video_files: dict[str, Path],
    blur: float | None,
) -> None:
    arguments = AnalysisJob.of(attempt.job)
    overlays = redraw_overlays(attempt, video, video_files["clean"]) if video_files else {}
    run_names, video_names = (
        {field: attempt.store(path, folder=video.folder) for field, path in files.items()}
        for files in (run_files, video_files)
    )
    with attempt.finishing():
        run = Run.objects.create(
            video=video,
            job=attempt.job,
            input_sha256=video.sha256,
            model_sha256=analysis.model_sha256,
            profile_name=arguments.name,
            profile_values=arguments.values,
            bed_region=arguments.bed_region,
            aura_version=VERSION,
            verdicts=verdicts_in(result),
            result=result,
            **run_names,
        )
        width, height = analysis.track.source_size
        facts = {
            "duration": analysis.track.duration,
            "frame_rate": analysis.frame_rate,
            "width": width,
            "height": height,
        }
        Video.objects.filter(pk=video.pk).update(latest_run=run, **facts, **video_names)
        if blur and video.original:
            Video.objects.filter(pk=video.pk).update(original="")
            transaction.on_commit(partial(default_storage.delete, str(video.original)), robust=True)
        if video_files:  # The footage is new, so no one has watched it yet.
            Video.objects.filter(pk=video.pk).update(blur_strength=blur, signed_off_by=None)
            replace_earlier_footage(video, run, overlays)


def _pose(video: Video, profile: Profile, bed: list[float] | None) -> PoseEstimator:
    """A change of rules reuses the landmarks of an earlier run that estimated them in the same way."""
    if run := run_with_landmarks(video, profile, bed):
        return Replay(load_track(run), run.model_sha256)
    return pose_for(profile, BedRegion(*bed) if bed else None)
