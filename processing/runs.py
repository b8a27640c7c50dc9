"""The job that turns an upload into a run."""

import json
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction

from .files import delete_folder
from .jobs.attempt import Attempt, JobFailed
from .models import VERSION, Run, SceneModel, Video
from .rescoring import load_track, run_with_landmarks
from .vision.bed_region import BedRegion
from .vision.pipeline import Analysis, Outputs, analyze
from .vision.pose.choice import Pose, pose_for
from .vision.pose.replay import Replay
from .vision.probe import BadVideo
from .vision.profiles import Profile, parse_profile
from .vision.scene.detector import SceneDetector
from .vision.scene_watcher import SceneWatcher
from .vision.timeline import timeline


def make_run(attempt: Attempt) -> None:
    job, scratch = attempt.job, attempt.scratch
    video = Video.objects.get(jobs=job)
    profile, again = parse_profile(job.arguments["values"]), job.arguments.get("blur_again")
    # Real footage is blurred on its first pass. Later runs draw on the blurred copy.
    source = video.clean if again or (video.clean and video.blur_strength) else video.original
    blur = again or (None if video.clean else video.blur_strength)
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
    pose = _pose(video, profile, job.arguments["bed_region"])
    model, watcher = SceneModel.objects.filter(is_active=True).first(), None
    if model:
        path = attempt.local_path(model.file)
        watcher = SceneWatcher(SceneDetector(path), pose, is_blurred=video.footage != Video.Footage.SYNTHETIC)
    try:
        path = attempt.local_path(source)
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
    _publish(attempt, video, analysis, result, run_files, video_files)


def _publish(
    attempt: Attempt,
    video: Video,
    analysis: Analysis,
    result: dict[str, Any],
    run_files: dict[str, Path],
    video_files: dict[str, Path],
) -> None:
    arguments = attempt.job.arguments
    run_names, video_names = (
        {field: attempt.store(path, folder=video.folder) for field, path in files.items()}
        for files in (run_files, video_files)
    )
    if video.footage == Video.Footage.REAL:
        video_names["original"] = ""
    with attempt.finishing():
        if strength := arguments.get("blur_again"):
            _drop_sharper_versions(video, strength)
        run = Run.objects.create(
            video=video,
            job=attempt.job,
            input_sha256=video.sha256,
            model_sha256=analysis.model_sha256,
            profile_name=arguments["name"],
            profile_values=arguments["values"],
            bed_region=arguments["bed_region"],
            aura_version=VERSION,
            collision=result["collision"]["verdict"],
            agitation=result["agitation"]["verdict"],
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


def _drop_sharper_versions(video: Video, strength: float) -> None:
    folders, original = [str(Path(str(run.overlay)).parent) for run in video.runs.all()], str(video.original)
    video.runs.all().delete()
    Video.objects.filter(pk=video.pk).update(blur_strength=strength, original="")

    def delete_files() -> None:
        for folder in folders:
            delete_folder(folder)
        if original:
            default_storage.delete(original)

    transaction.on_commit(delete_files)


def _pose(video: Video, profile: Profile, bed: list[float] | None) -> Pose:
    """A change of rules reuses the landmarks of an earlier run that estimated them in the same way."""
    if run := run_with_landmarks(video, profile, bed):
        return Replay(load_track(run), run.model_sha256)
    return pose_for(profile, BedRegion(*bed) if bed else None)
