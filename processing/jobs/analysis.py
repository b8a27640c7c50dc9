"""The job that turns an upload into a run."""

import json
from dataclasses import dataclass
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
from ..vision.pose.models import BadPoseModel
from ..vision.provenance import provenance_in, provenance_now, uses_tracker, without_tuning
from ..vision.scene.detector import SceneDetector
from ..vision.scene.tracked import scene_in
from ..vision.scene.watcher import SceneWatcher
from ..vision.video.blur import strength_for
from ..vision.video.faces import largest_face
from ..vision.video.probe import BadVideo
from .attempt import Attempt, JobFailed
from .kinds import AnalysisJob
from .redrawing import redraw_overlays, replace_earlier_footage


@dataclass(frozen=True)
class _Draft:
    """A run that is complete in the scratch folder, and not yet published."""

    analysis: Analysis
    result: dict[str, Any]
    run_files: dict[str, Path]  # by the field of Run that will name each
    footage_files: dict[str, Path]  # by the field of Video. It is empty if the video keeps the footage that it has.
    blur: float | None  # the strength with which the pictures were blurred


def make_run(attempt: Attempt, arguments: AnalysisJob) -> None:
    """Analyses the job's video, and publishes the result as its latest run.

    Raises JobFailed if the video is gone or cannot be read, and BadLandmarks if it would reuse landmarks that a later
    version stored.
    """
    video = Video.objects.get(jobs=attempt.job)
    draft = _analyse(attempt, video, arguments)
    _publish(attempt, video, arguments, draft)


def _analyse(attempt: Attempt, video: Video, arguments: AnalysisJob) -> _Draft:
    """Runs the pipeline, and the scene detector if a model is active. It writes only to the scratch folder."""
    profile = parse_profile(arguments.values)
    # Real footage loses its original once it is blurred. Later runs draw on the blurred copy.
    source = video.original or video.clean
    if not source:
        raise JobFailed("The original is no longer here. Upload it again.")
    overlay = attempt.scratch / "overlay.mp4"
    footage_files = _footage_to_write(attempt, video, arguments)
    pose, provenance = _pose_estimator(video, profile, arguments.bed_region)
    model = SceneModel.objects.filter(is_active=True).first()
    watcher = _scene_watcher(attempt, video, model, pose) if model else None
    try:
        path = attempt.local_path(source)
        blur = arguments.blur_again or _blur_for_original(attempt, video, path)
        analysis = analyze(
            path,
            profile,
            Outputs(overlay, **footage_files),
            pose=pose,
            blur=blur,
            on_picture=watcher.see if watcher else lambda picture: None,
            threads=attempt.threads,
            on_progress=attempt.report,
        )
    except BadVideo as refusal:
        raise JobFailed(str(refusal)) from refusal

    result = analysis.summary | provenance
    tracked = scene_in(analysis.track) if uses_tracker(profile) else None
    scene_files = {}
    if model and watcher:
        care = watcher.summary(analysis.track.duration)
        result["scene"] = care | {"source": "model", "model": model.name, "model_sha256": model.sha256}
        # The page still has to show whom the alarms are about, which the model does not decide.
        followed = {"tracker": tracked.boxes_over_time} if tracked else {}
        scene_files["scene"] = _write_scene_boxes(attempt, watcher.boxes_over_time() | followed)
    elif tracked:
        result["scene"] = tracked.summary
        scene_files["scene"] = _write_scene_boxes(attempt, tracked.boxes_over_time)
    score_files = _write_landmarks_and_timeline(attempt, analysis, profile, result)
    return _Draft(analysis, result, {"overlay": overlay, **score_files, **scene_files}, footage_files, blur)


def _footage_to_write(attempt: Attempt, video: Video, arguments: AnalysisJob) -> dict[str, Path]:
    """Where the clean copy and the thumbnail go. They are made if the video has none, or is being blurred anew."""
    if video.clean and not arguments.blur_again:
        return {}
    return {"clean": attempt.scratch / "clean.mp4", "thumbnail": attempt.scratch / "thumbnail.jpg"}


def _pose_estimator(video: Video, profile: Profile, bed: list[float] | None) -> tuple[PoseEstimator, dict[str, Any]]:
    """A replay of an earlier run's landmarks if they were estimated in the same way, or else a new estimator.

    With it comes what the result is to say about how those landmarks were made.
    """
    if run := run_with_landmarks(video, profile, bed):
        return Replay(load_track(run), run.model_sha256), provenance_in(run.result)
    provenance = provenance_now(profile, from_blurred_copy=not video.original)
    try:
        return pose_for(profile, BedRegion(*bed) if bed else None), provenance
    except BadPoseModel as refusal:
        raise JobFailed(str(refusal)) from refusal


def _scene_watcher(attempt: Attempt, video: Video, model: SceneModel, pose: PoseEstimator) -> SceneWatcher:
    detector = SceneDetector(attempt.local_path(model.file))
    return SceneWatcher(detector, pose, is_blurred=video.footage != Video.Footage.SYNTHETIC)


def _blur_for_original(attempt: Attempt, video: Video, path: Path) -> float | None:
    """The strength that the original needs: the chosen one, or for real footage what its largest face calls for.

    None if it needs no blur, or if there is no original, since the clean copy is blurred already.
    """
    if not video.original:
        return None
    if video.blur_strength or video.footage != Video.Footage.REAL:
        return video.blur_strength
    # The bar stays at its start meanwhile, but the reports show that the job has not stalled.
    face = largest_face(path, threads=attempt.threads, on_progress=lambda share: attempt.report(0))
    return strength_for(face)


def _write_scene_boxes(attempt: Attempt, boxes_over_time: dict[str, Any]) -> Path:
    path = attempt.scratch / "scene.json"
    path.write_text(json.dumps(boxes_over_time, separators=(",", ":")))
    return path


def _write_landmarks_and_timeline(
    attempt: Attempt, analysis: Analysis, profile: Profile, result: dict[str, Any]
) -> dict[str, Path]:
    files = {"landmarks": attempt.scratch / "landmarks.npz", "timeline": attempt.scratch / "timeline.json"}
    analysis.track.save(files["landmarks"])
    files["timeline"].write_text(json.dumps(timeline(analysis.readings, profile) | without_tuning(result)))
    return files


def _publish(attempt: Attempt, video: Video, arguments: AnalysisJob, draft: _Draft) -> None:
    """Stores the draft's files, and then commits the rows that name them together with the job's end."""
    has_new_footage = bool(draft.footage_files)
    overlays = redraw_overlays(attempt, video, draft.footage_files["clean"]) if has_new_footage else {}
    run_names = _store_all(attempt, video, draft.run_files)
    footage_names = _store_all(attempt, video, draft.footage_files)
    with attempt.finishing():
        run = _create_run(attempt, video, arguments, draft, run_names)
        _make_latest(video, run, draft.analysis, footage_names)
        if draft.blur and video.original:
            _delete_original(video)
        if has_new_footage:  # No one has watched it yet, so it needs a new sign-off.
            Video.objects.filter(pk=video.pk).update(blur_strength=draft.blur, signed_off_by=None)
            replace_earlier_footage(video, run, overlays)


def _store_all(attempt: Attempt, video: Video, files: dict[str, Path]) -> dict[str, str]:
    """Moves the files to the video's folder, and returns their stored names by the same fields."""
    return {field: attempt.store(path, folder=video.folder) for field, path in files.items()}


def _create_run(attempt: Attempt, video: Video, arguments: AnalysisJob, draft: _Draft, names: dict[str, str]) -> Run:
    return Run.objects.create(
        video=video,
        job=attempt.job,
        input_sha256=video.sha256,
        model_sha256=draft.analysis.model_sha256,
        profile_name=arguments.name,
        profile_values=arguments.values,
        bed_region=arguments.bed_region,
        aura_version=VERSION,
        verdicts=verdicts_in(draft.result),
        result=draft.result,
        **names,
    )


def _make_latest(video: Video, run: Run, analysis: Analysis, footage_names: dict[str, str]) -> None:
    """Points the video to the run and to any new footage, and records the length and size that were measured."""
    width, height = analysis.track.source_size
    measured = {
        "duration": analysis.track.duration,
        "frame_rate": analysis.frame_rate,
        "width": width,
        "height": height,
    }
    if run.result.get("from_blurred_copy"):
        measured = {}  # The copy may be smaller than the upload, which the row describes.
    Video.objects.filter(pk=video.pk).update(latest_run=run, **measured, **footage_names)


def _delete_original(video: Video) -> None:
    """Clears the original from the row, and deletes its file once that is committed."""
    Video.objects.filter(pk=video.pk).update(original="")
    transaction.on_commit(partial(default_storage.delete, str(video.original)), robust=True)
