"""The six intraclass correlations of Shrout and Fleiss (1979), with the intervals of McGraw and Wong (1996)."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import fdtrc, fdtri

from .anova import MeanSquare, anova

FORMS = ("1,1", "2,1", "3,1", "1,k", "2,k", "3,k")
UPPER_TAIL = 0.975


@dataclass(frozen=True)
class Icc:
    value: float | None = None
    ci: tuple[float | None, float | None] | None = None  # 95%; a lower limit of None is unbounded
    f: float | None = None
    df1: int | None = None
    df2: int | None = None
    p: float | None = None
    note: str = ""  # why a figure is missing


def rated_part(ratings: np.ndarray) -> np.ndarray:
    rated = ~np.isnan(ratings)
    return ratings[rated.any(axis=1)][:, rated.any(axis=0)]


def effective_raters(ratings: np.ndarray) -> float:
    """The k of the averaged forms: the harmonic mean of the number of ratings a target has."""
    return float(1 / np.mean(1 / (~np.isnan(rated_part(ratings))).sum(axis=1)))


def intraclass_correlations(ratings: np.ndarray) -> dict[str, Icc]:
    """`ratings` has a row a target and a column a rater, with NaN for no rating."""
    ratings = rated_part(ratings)
    if min(ratings.shape) < 2:
        return dict.fromkeys(FORMS, Icc(note="It needs at least two clips and two raters."))
    if np.nanmin(ratings) == np.nanmax(ratings):
        return dict.fromkeys(FORMS, Icc(note="Every rating is the same, so there is no variance to divide."))
    table = anova(ratings)
    singles = {
        "1": _single(table.between, table.within),
        "2": _single(table.targets, table.residual, table.raters),
        "3": _single(table.targets, table.residual),
    }
    k = effective_raters(ratings)
    return {f"{model},1": icc for model, icc in singles.items()} | {
        f"{model},k": _averaged(icc, k) for model, icc in singles.items()
    }


def _single(targets: MeanSquare, error: MeanSquare, raters: MeanSquare | None = None) -> Icc:
    """With `raters`, their differences in leniency count against agreement."""
    if not targets.df or not error.df:
        return Icc(note="Too few clips were rated by the same raters.")
    rater_variance = (raters.value - error.value) / raters.replicates if raters else 0

    def correlation(targets_mean_square: float) -> float | None:
        target_variance = (targets_mean_square - error.value) / targets.replicates
        total = target_variance + rater_variance + error.value
        return target_variance / total if total > 0 else None

    value = correlation(targets.value)
    if value is None:
        return Icc(note="The clips do not differ once each rater's leniency is taken out.")
    icc = Icc(value, df1=targets.df, df2=error.df)
    if error.value:
        f = targets.value / error.value
        icc = replace(icc, f=f, p=float(fdtrc(targets.df, error.df, f)))
    else:
        icc = replace(icc, note="There is no residual variance, so F is undefined.")
    if value == 1 or not targets.value:
        return replace(icc, note=icc.note or "Every clip has the same mean, so there is no interval.")
    df = _satterthwaite(value, targets, error, raters) if raters else error.df
    lower = correlation(targets.value / float(fdtri(targets.df, df, UPPER_TAIL)))
    upper = correlation(targets.value * float(fdtri(df, targets.df, UPPER_TAIL)))
    return replace(icc, ci=(lower, upper))


def _satterthwaite(value: float, targets: MeanSquare, error: MeanSquare, raters: MeanSquare) -> float:
    # A negative estimate would give the raters a negative weight and the sum almost no degrees of freedom.
    weight = targets.replicates * max(value, 0) / (raters.replicates * (1 - value))
    from_raters, from_error = weight * raters.value, (1 + weight * (raters.replicates - 1)) * error.value
    return (from_raters + from_error) ** 2 / (from_raters**2 / raters.df + from_error**2 / error.df)


def _averaged(single: Icc, k: float) -> Icc:
    def spearman_brown(value: float | None) -> float | None:
        return k * value / (1 + (k - 1) * value) if value is not None and 1 + (k - 1) * value > 1e-9 else None

    value = spearman_brown(single.value)
    if value is None:
        return Icc(note=single.note if single.value is None else "The clips' means differ too little to estimate it.")
    ci = single.ci and (spearman_brown(single.ci[0]), spearman_brown(single.ci[1]))
    return replace(single, value=value, ci=ci)


def plain_reading(icc: Icc) -> str:
    """The bands of Koo and Li (2016), read from the interval as they advise."""
    if icc.value is None:
        return "not estimable"
    limits = [-np.inf if limit is None else limit for limit in icc.ci or (icc.value, icc.value)]
    bands = [
        ("poor", "moderate", "good", "excellent")[np.searchsorted([0.5, 0.75, 0.9], limit, "right")] for limit in limits
    ]
    return " to ".join(dict.fromkeys(bands))
