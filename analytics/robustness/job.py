"""The job of a robustness analysis: every clip's verdicts under every variant of a profile."""

from evaluation.models import Study
from processing.jobs.attempt import Attempt
from processing.models import Run
from processing.runs.rescoring import load_track, run_with_landmarks
from processing.vision.alarms.events import UNOBSERVABLE
from processing.vision.alarms.profiles import Profile, parse_profile
from processing.vision.alarms.summary import verdicts_in
from processing.vision.methods import pose_for, rescore
from processing.vision.pipeline import Outputs, analyze
from processing.vision.pose.bed_region import BedRegion
from processing.vision.pose.track import Track

from ..models import RobustnessAnalysis
from .requesting import RobustnessJob
from .variants import DOWNSCALED, DOWNSCALED_SIDE, ScoredVariant, Variant, variants_of


def score_variants(attempt: Attempt, arguments: RobustnessJob) -> None:
    """Rescores the study's clips, and stores the verdicts with the job's RobustnessAnalysis."""
    study = Study.objects.filter(pk=arguments.study).first()
    if study is None:
        return  # A demo was deleted while its job waited.
    profile = parse_profile(arguments.values)
    variants = variants_of(profile, downscale=arguments.downscale)
    scored = [_unscored(variant, study) for variant in variants]
    clips = list(study.clips.select_related("run__video"))
    for done, clip in enumerate(clips):
        progress = done / len(clips)
        usual_track = _track(attempt, clip.run, profile, progress)
        for variant, result in zip(variants, scored, strict=True):
            track = usual_track
            if variant.group == DOWNSCALED:
                track = _estimated_anew(attempt, clip.run, profile, progress, downscale_to=DOWNSCALED_SIDE)
            _, summary = rescore(track, variant.profile)
            verdicts = verdicts_in(summary)
            for key in result.verdicts:
                result.verdicts[key] += verdicts.get(key, UNOBSERVABLE)[0]
            attempt.report(progress)
    with attempt.finishing():
        RobustnessAnalysis.objects.filter(job=attempt.job).update(variants=[result.model_dump() for result in scored])


def _unscored(variant: Variant, study: Study) -> ScoredVariant:
    return ScoredVariant(
        group=variant.group,
        name=variant.name,
        thresholds={event.key: variant.profile.threshold_of(event) for event in variant.profile.events},
        verdicts={event.key: "" for event in study.instrument.events},
    )


def _track(attempt: Attempt, rated: Run, profile: Profile, progress: float) -> Track:
    """The clip's landmarks under the profile's method: from the rated run, from another run, or estimated now."""
    if rated.profile.method == profile.method:
        return load_track(rated)
    if other := run_with_landmarks(rated.video, profile, rated.bed_region):
        return load_track(other)
    return _estimated_anew(attempt, rated, profile, progress)


def _estimated_anew(
    attempt: Attempt, rated: Run, profile: Profile, progress: float, *, downscale_to: int | None = None
) -> Track:
    analysis = analyze(
        attempt.local_path(rated.video.original),
        profile,
        Outputs(),
        pose=pose_for(profile, BedRegion(*rated.bed_region) if rated.bed_region else None),
        downscale_to=downscale_to,
        on_progress=lambda share: attempt.report(progress),
    )
    return analysis.track
