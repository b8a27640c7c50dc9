"""How many clips and raters a study needs for 95% intervals of a wanted width."""

import math

import numpy as np

from .anova import MeanSquare
from .icc import reliability_of_means
from .metrics import wilson_limits

MOST_CLIPS = 200_000
MOST_RATERS = 200


def clips_needed(*, width: float, recall: float, specificity: float, prevalence: float) -> int:
    """The fewest clips for which the Wilson intervals of recall and specificity are both at most `width` wide.

    `recall`, `specificity` and `prevalence` are the researcher's guesses.
    """
    trials = np.arange(1, MOST_CLIPS)

    def trials_needed(share: float) -> int:
        low, high = wilson_limits(share, trials)
        return int(trials[np.argmax(high - low <= width)])

    return math.ceil(max(trials_needed(recall) / prevalence, trials_needed(specificity) / (1 - prevalence)))


def raters_needed(
    *, width: float, clips: int, single_icc: float, pool: int | None = None, agreement_icc: float | None = None
) -> tuple[int, float] | None:
    """The fewest raters a clip for whom ICC(Q,k)'s interval is at most `width` wide, and the ICC they would reach.

    None if no number suffices. `single_icc` is ICC(3,1). With a `pool`, each clip goes to some of that many raters,
    and their leniency matters: `agreement_icc`, ICC(2,1), says how much by how far it falls below `single_icc`.
    """
    clip_variance = single_icc
    error_variance = 1 - single_icc
    rater_variance = single_icc / agreement_icc - 1 if pool and agreement_icc else 0

    def expected(variance: float, df: int, replicates: float) -> MeanSquare:
        return MeanSquare(error_variance + variance * replicates, df, replicates)

    for per_clip in range(2, (pool or MOST_RATERS) + 1):
        raters = pool or per_clip
        ratings = clips * per_clip
        error_df = ratings - clips - raters + 1
        if error_df < 1:
            continue
        icc = reliability_of_means(
            expected(clip_variance, clips - 1, (ratings - raters) / (clips - 1)),
            expected(rater_variance, raters - 1, (ratings - clips) / (raters - 1)),
            MeanSquare(error_variance, error_df),
            k=per_clip,
            q=1 / per_clip - 1 / raters,
        )
        lower, upper = icc.ci or (None, None)
        if icc.value is not None and lower is not None and upper is not None and upper - lower <= width:
            return per_clip, icc.value
    return None
