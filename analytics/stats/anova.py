"""Mean squares of a targets-by-raters table that may have gaps.

Each factor is adjusted for the other (Henderson's method III, fitting constants), so every rating is used.
For a complete table these are the ordinary ANOVA's mean squares.
"""

from dataclasses import dataclass

import numpy as np

NEGLIGIBLE = 1e-12  # of the total sum of squares; what is left below this is rounding


@dataclass(frozen=True)
class MeanSquare:
    """A sum of squares divided by its degrees of freedom, `df`."""

    value: float
    df: int
    replicates: float = 1.0  # the factor's variance enters the expected mean square this many times


@dataclass(frozen=True)
class Anova:
    """The mean squares of the one-way model (`between`, `within`) and of the two-way model (the other three)."""

    between: MeanSquare  # targets, ignoring who rated
    within: MeanSquare
    targets: MeanSquare
    raters: MeanSquare
    residual: MeanSquare


def anova(ratings: np.ndarray) -> Anova:
    """The table's mean squares. NaN is no rating, and every row and column must hold a rating."""
    rated = ~np.isnan(ratings)
    targets, raters = ratings.shape
    count = int(rated.sum())
    per_target = rated.sum(axis=1)
    total = float(np.nansum((ratings - np.nanmean(ratings)) ** 2))
    off_target = np.nan_to_num(ratings - np.nanmean(ratings, axis=1, keepdims=True))
    within_targets = float((off_target**2).sum())
    within_raters = float(np.nansum((ratings - np.nanmean(ratings, axis=0)) ** 2))

    # The normal equations for the raters' effects, once the targets' effects are absorbed.
    information = np.diag(rated.sum(axis=0)) - (rated.T / per_target) @ rated
    adjusted = off_target.sum(axis=0)
    values, vectors = np.linalg.eigh(information)
    estimable = values > 1e-9
    raters_df = int(estimable.sum())
    raters_squares = float(((adjusted @ vectors[:, estimable]) ** 2 / values[estimable]).sum())
    residual = within_targets - raters_squares

    def mean_square(squares: float, df: int, replicates: float = 0) -> MeanSquare:
        if df < 1:
            return MeanSquare(0, 0)
        value = squares / df if squares > NEGLIGIBLE * total else 0
        return MeanSquare(value, df, replicates / df or 1)

    return Anova(
        between=mean_square(total - within_targets, targets - 1, count - float((per_target**2).sum()) / count),
        within=mean_square(within_targets, count - targets),
        targets=mean_square(within_raters - residual, targets + raters_df - raters, count - raters),
        raters=mean_square(raters_squares, raters_df, count - targets),
        residual=mean_square(residual, count - targets - raters_df),
    )
