"""The job that turns an upload into a run."""

import json
from pathlib import Path

from .files import local_path
from .jobs.attempt import Attempt, JobFailed
from .models import VERSION, Run, Video
from .rescoring import load_track, run_with_landmarks
from .vision.bed_region import BedRegion
from .vision.pipeline import Outputs, analyze
from .vision.pose.choice import Pose, pose_for
from .vision.pose.replay import Replay
from .vision.probe import BadVideo
from .vision.profiles import Profile, parse_profile
from .vision.timeline import timeline


def make_run(attempt: Attempt) -> None:
    job, scratch = attempt.job, attempt.scratch
    video = Video.objects.get(jobs=job)
    profile = parse_profile(job.arguments["values"])
    bed = job.arguments["bed_region"]
    first_files = {} if video.clean else {"clean": scratch / "clean.mp4", "thumbnail": scratch / "thumbnail.jpg"}
    run_files = {
        "overlay": scratch / "overlay.mp4",
        "landmarks": scratch / "landmarks.npz",
        "timeline": scratch / "timeline.json",
    }
    try:
        with local_path(video.original) as original:
            outputs = Outputs(run_files["overlay"], **first_files)
            analysis = analyze(
                original,
                profile,
                outputs,
                pose=_pose(video, profile, bed),
                threads=attempt.threads,
                on_progress=attempt.report,
            )
    except BadVideo as refusal:
        raise JobFailed(str(refusal)) from refusal
    analysis.track.save(run_files["landmarks"])
    run_files["timeline"].write_text(json.dumps(timeline(analysis.readings, profile) | analysis.summary))

    def stored(files: dict[str, Path]) -> dict[str, str]:
        return {field: attempt.store(path, folder=video.folder) for field, path in files.items()}

    run_names, video_names = stored(run_files), stored(first_files)
    with attempt.finishing():
        run = Run.objects.create(
            video=video,
            job=job,
            input_sha256=video.sha256,
            model_sha256=analysis.model_sha256,
            profile_name=job.arguments["name"],
            profile_values=profile.model_dump(mode="json"),
            bed_region=bed,
            aura_version=VERSION,
            collision=analysis.summary["collision"]["verdict"],
            agitation=analysis.summary["agitation"]["verdict"],
            result=analysis.summary,
            **run_names,
        )
        width, height = analysis.track.source_size
        facts = {"duration": analysis.track.duration, "frame_rate": analysis.frame_rate}
        Video.objects.filter(pk=video.pk).update(latest_run=run, width=width, height=height, **facts, **video_names)


def _pose(video: Video, profile: Profile, bed: list[float] | None) -> Pose:
    """A change of rules reuses the landmarks of an earlier run that estimated them in the same way."""
    if run := run_with_landmarks(video, profile, bed):
        return Replay(load_track(run), run.model_sha256)
    return pose_for(profile, BedRegion(*bed) if bed else None)
