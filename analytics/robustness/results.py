"""A finished analysis's verdicts against the present labels: the paper's Table 10, curves, and a paired comparison."""

from collections import defaultdict

import numpy as np

from processing.vision.alarms.events import UNOBSERVABLE

from ..models import RobustnessAnalysis
from ..results.performance import labels_and_verdicts
from ..results.schema import ClipRow, Comparison, CurvePoint, Estimates, Judgement, Robustness, Setting
from ..stats.folds import three_folds
from ..stats.metrics import confusion, paired_differences, point_estimates
from .variants import BASELINE, CURVE, DOWNSCALED, RADII, ScoredVariant

ALL_CLIPS = slice(None)


class _Scorer:
    """Scores variants against the labels of a study's clips."""

    def __init__(self, clips: list[ClipRow]) -> None:
        self.events = list(clips[0].judgements)  # their keys
        # Like the verdicts below, it has a row for each event and a column for each clip.
        self.labels = np.array([[clip.judgements[key].label for clip in clips] for key in self.events], float)

    def verdicts(self, variant: ScoredVariant) -> np.ndarray:
        return np.array([variant.verdicts_on(key) for key in self.events])

    def estimates(self, variant: ScoredVariant, among: np.ndarray | slice = ALL_CLIPS) -> dict[str, Estimates]:
        """By event, on the clips at these places."""
        rows = zip(self.events, self.labels[:, among], self.verdicts(variant)[:, among], strict=True)
        return {key: _estimates(labels, verdicts) for key, labels, verdicts in rows}


def robustness_of(
    analysis: RobustnessAnalysis, clips: list[ClipRow], rated_by: dict[str, list[int]], seed: int
) -> Robustness:
    """The results of a finished analysis.

    `rated_by` has, for each profile whose alarms were rated, the places of its clips in `clips`.
    """
    groups: dict[str, list[ScoredVariant]] = defaultdict(list)
    for variant in map(ScoredVariant.model_validate, analysis.variants or ()):
        groups[variant.group].append(variant)
    scorer = _Scorer(clips)
    (baseline,) = groups.pop(BASELINE)
    curves = _curves(scorer, groups.pop(CURVE))
    fixed = [baseline, *groups.pop(RADII), *groups.pop(DOWNSCALED, ())]
    settings = [Setting(setting=variant.name, **scorer.estimates(variant)) for variant in fixed]
    for title, grid in groups.items():
        settings += _folds(scorer, title, grid, seed)

    comparisons = {profile: _comparisons(scorer, baseline, clips, places, seed) for profile, places in rated_by.items()}
    name = analysis.profile_name
    if len(comparisons) > 1:
        return Robustness(
            profile=name, robustness=settings, curves=curves, comparison={}, comparison_by_profile=comparisons
        )
    (comparison,) = comparisons.values()
    return Robustness(profile=name, robustness=settings, curves=curves, comparison=comparison)


def _folds(scorer: _Scorer, title: str, grid: list[ScoredVariant], seed: int) -> list[Setting]:
    """For each fold, the grid's best setting, scored on the clips that did not choose it."""
    verdicts = np.array([scorer.verdicts(variant) for variant in grid])
    settings = []
    for number, fold in enumerate(three_folds(scorer.labels, verdicts, seed=seed), 1):
        chosen = grid[fold.setting]
        settings.append(Setting(setting=f"{title} {number}: {chosen.name}", **scorer.estimates(chosen, fold.held_out)))
    return settings


def _curves(scorer: _Scorer, variants: list[ScoredVariant]) -> dict[str, list[CurvePoint]]:
    """By event. One that the profile does not look for has no threshold, and so no curve."""
    curves = defaultdict(list)
    for variant in variants:
        for key, estimates in scorer.estimates(variant).items():
            if key in variant.thresholds:
                curves[key].append(CurvePoint(threshold=variant.thresholds[key], **estimates.as_json()))
    return dict(curves)


def _comparisons(
    scorer: _Scorer, baseline: ScoredVariant, clips: list[ClipRow], places: list[int], seed: int
) -> dict[str, Comparison]:
    """By event, on the clips at these places."""
    return {
        key: _comparison([clips[place].judgements[key] for place in places], verdicts[places], seed)
        for key, verdicts in zip(scorer.events, scorer.verdicts(baseline), strict=True)
    }


def _comparison(rated: list[Judgement], verdicts: np.ndarray, seed: int) -> Comparison:
    labels, rated_verdicts = labels_and_verdicts(rated)
    return Comparison(
        rated=_estimates(labels, rated_verdicts),
        this=_estimates(labels, verdicts),
        unobservable=int((verdicts[~np.isnan(labels)] == UNOBSERVABLE).sum()),
        difference=paired_differences(labels, rated_verdicts, verdicts, seed=seed),
    )


def _estimates(labels: np.ndarray, verdicts: np.ndarray) -> Estimates:
    counts = confusion(labels, verdicts)
    return Estimates(**point_estimates(counts), n=int(counts.sum()))
