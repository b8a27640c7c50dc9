"""How many clips and raters a study needs for 95% intervals of a wanted width."""

import math

import numpy as np
from scipy.special import fdtri

from .icc import UPPER_TAIL
from .metrics import wilson_limits

MOST_CLIPS, MOST_RATERS = 200_000, 200


def clips_needed(*, width: float, recall: float, specificity: float, prevalence: float) -> int:
    """So that the Wilson intervals of recall and of specificity are both at most `width` wide, if the guesses hold."""
    trials = np.arange(1, MOST_CLIPS)

    def trials_needed(share: float) -> int:
        low, high = wilson_limits(share, trials)
        return int(trials[np.argmax(high - low <= width)])

    return math.ceil(max(trials_needed(recall) / prevalence, trials_needed(specificity) / (1 - prevalence)))


def raters_needed(*, width: float, clips: int, single_icc: float) -> tuple[int, float] | None:
    """The fewest raters for whom ICC(3,k)'s interval is at most `width` wide, and the ICC(3,k) they would reach."""
    for raters in range(2, MOST_RATERS + 1):
        f, df1, df2 = 1 + raters * single_icc / (1 - single_icc), clips - 1, (clips - 1) * (raters - 1)
        if (fdtri(df1, df2, UPPER_TAIL) - 1 / fdtri(df2, df1, UPPER_TAIL)) / f <= width:
            return raters, 1 - 1 / f
    return None
