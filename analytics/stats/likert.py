"""Summaries of Likert ratings."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Spread:
    """How many values there are, with their mean, SD and range."""

    n: int
    mean: float | None = None
    sd: float | None = None  # the sample's, so none for a single value
    lowest: float | None = None
    highest: float | None = None


def spread(values: np.ndarray) -> Spread:
    """The Spread of the values that are not NaN."""
    values = values[~np.isnan(values)]
    if not values.size:
        return Spread(0)
    sd = float(values.std(ddof=1)) if values.size > 1 else None
    return Spread(values.size, float(values.mean()), sd, float(values.min()), float(values.max()))


def spread_of_clip_means(ratings: np.ndarray) -> Spread:
    """The Spread of the clips' mean ratings, as in the paper's Table 3.

    `ratings` has a row a clip and a column a rater, with NaN for no rating.
    """
    return spread(np.nanmean(ratings[~np.isnan(ratings).all(axis=1)], axis=1))


def mean_spread_within_clips(ratings: np.ndarray) -> float | None:
    """The mean of each clip's SD across its raters. None if no clip has two ratings."""
    shared = ratings[(~np.isnan(ratings)).sum(axis=1) > 1]
    return float(np.nanstd(shared, axis=1, ddof=1).mean()) if shared.size else None
