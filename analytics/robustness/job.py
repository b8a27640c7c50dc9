"""The robustness job. It stores verdicts and no metrics, so its results follow the labels as they change."""

from typing import Any

from evaluation.models import Clip
from processing.jobs.attempt import Attempt
from processing.models import Run
from processing.runs.rescoring import load_track, run_with_landmarks
from processing.vision.alarms.events import EVENTS
from processing.vision.alarms.profiles import Profile, parse_profile
from processing.vision.methods import pose_for, rescore
from processing.vision.pipeline import Outputs, analyze
from processing.vision.pose.bed_region import BedRegion
from processing.vision.pose.track import Track

from .variants import DOWNSCALED_SIDE, Variant, for_downscaling, variants_of


def run_sweep(attempt: Attempt) -> None:
    arguments = attempt.job.arguments
    profile = parse_profile(arguments["values"])
    variants = variants_of(profile)
    if arguments["downscale"]:
        variants.append(Variant("downscaled", f"Downscaled to {DOWNSCALED_SIDE} pixels wide", for_downscaling(profile)))
    results: list[dict[str, Any]] = [
        {"group": group, "name": name, "thresholds": [varied.score_threshold, varied.speed_threshold]}
        | dict.fromkeys(EVENTS, "")
        for group, name, varied in variants
    ]
    clips = list(Clip.objects.filter(study=arguments["study"]).select_related("run__video"))
    for done, clip in enumerate(clips):
        track = _track(attempt, clip.run, profile, done / len(clips))
        for variant, result in zip(variants, results, strict=True):
            is_downscaled = variant.group == "downscaled"
            source = (
                _estimate(attempt, clip.run, profile, done / len(clips), DOWNSCALED_SIDE) if is_downscaled else track
            )
            _, summary = rescore(source, variant.profile)
            for alarm in EVENTS:
                result[alarm] += summary[alarm]["verdict"][0]  # one letter a clip
            attempt.report(done / len(clips))
    with attempt.finishing(variants=results):
        pass


def _track(attempt: Attempt, rated: Run, profile: Profile, progress: float) -> Track:
    run = (
        rated if rated.profile.method == profile.method else run_with_landmarks(rated.video, profile, rated.bed_region)
    )
    return load_track(run) if run else _estimate(attempt, rated, profile, progress)


def _estimate(
    attempt: Attempt, rated: Run, profile: Profile, progress: float, downscale_to: int | None = None
) -> Track:
    pose = pose_for(profile, BedRegion(*rated.bed_region) if rated.bed_region else None)
    path = attempt.local_path(rated.video.original)
    return analyze(
        path, profile, Outputs(), pose=pose, downscale_to=downscale_to, on_progress=lambda _: attempt.report(progress)
    ).track
