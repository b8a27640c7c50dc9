"""Intraclass correlations.

ICC(Q,k) is that of ten Hove, Jorgensen and van der Ark. The other six are those of Shrout and Fleiss (1979), with the
intervals of McGraw and Wong (1996).
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import fdtrc, fdtri

from .anova import MeanSquare, anova

LEADING_FORM = "Q,k"
CLASSICAL_FORMS = ("1,1", "2,1", "3,1", "1,k", "2,k", "3,k")
FORMS = (LEADING_FORM, *CLASSICAL_FORMS)
UPPER_TAIL = 0.975
DRAWS = 40_000  # for the interval of ICC(Q,k), whose limits are then good to about 0.002
BANDS = ("poor", "moderate", "good", "excellent")
BAND_EDGES = (0.5, 0.75, 0.9)  # where each band after the first begins


@dataclass(frozen=True)
class Icc:
    """One intraclass correlation, with its interval and its F test against zero."""

    value: float | None = None
    ci: tuple[float | None, float | None] | None = None  # 95%; a lower limit of None is unbounded
    f: float | None = None
    df1: int | None = None
    df2: int | None = None
    p: float | None = None
    note: str = ""  # why a figure is missing


def rated_part(ratings: np.ndarray) -> np.ndarray:
    """The table without the targets and the raters that have no rating."""
    rated = ~np.isnan(ratings)
    return ratings[rated.any(axis=1)][:, rated.any(axis=0)]


def effective_raters(ratings: np.ndarray) -> float:
    """The k of the averaged forms: the harmonic mean of the number of ratings a target has."""
    return float(1 / np.mean(1 / (~np.isnan(rated_part(ratings))).sum(axis=1)))


def rater_mismatch(ratings: np.ndarray) -> float:
    """The q of ICC(Q,k): 0 when all targets have the same raters, and 1/k when no two of them share one."""
    rated = ~np.isnan(rated_part(ratings))
    weights = rated / rated.sum(axis=1, keepdims=True)
    # Summed over all ordered pairs of targets: their shared raters, over the product of their numbers of raters.
    shared = (weights.sum(axis=0) ** 2).sum() - (weights**2).sum()
    q = 1 / effective_raters(ratings) - float(shared) / (len(rated) * (len(rated) - 1))
    return round(q, 12) + 0.0  # A complete table must give exactly 0, and adding 0.0 turns -0.0 into it.


def intraclass_correlations(ratings: np.ndarray) -> dict[str, Icc]:
    """Each of FORMS, with the leading one first. One that cannot be estimated has a note in place of a value.

    `ratings` has a row a target and a column a rater, with NaN for no rating.
    """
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
    classical = {f"{model},1": icc for model, icc in singles.items()}
    classical |= {f"{model},k": _averaged(icc, k) for model, icc in singles.items()}
    if (~np.isnan(ratings)).sum(axis=0).max() == 1:  # Nobody rated twice, so leniency is part of the error.
        return {LEADING_FORM: classical["1,k"]} | classical
    leading = reliability_of_means(table.targets, table.raters, table.residual, k=k, q=rater_mismatch(ratings))
    return {LEADING_FORM: leading} | classical


def reliability_of_means(targets: MeanSquare, raters: MeanSquare, error: MeanSquare, *, k: float, q: float) -> Icc:
    """ICC(Q,k), which in variances is targets / (targets + q * raters + error / k). Where q is 0, it is ICC(3,k).

    Otherwise a lenient rater lifts only the targets that this rater gets, so leniency counts as error.
    The interval is then a generalised one: the middle 95% of the ICCs that come from drawing each mean square's
    true value from its chi-square distribution.
    """
    consistency = _averaged(_single(targets, error), k)
    if q == 0 or consistency.value is None:
        return consistency

    def correlation(of_targets: np.ndarray, of_raters: np.ndarray, of_error: np.ndarray) -> np.ndarray:
        target_variance = (of_targets - of_error) / targets.replicates
        rater_variance = np.maximum(0, of_raters - of_error) / raters.replicates
        total = target_variance + q * rater_variance + of_error / k
        return np.divide(target_variance, total, out=np.full_like(total, -np.inf), where=total > 0)

    squares = targets, raters, error
    value = float(correlation(*(np.array([square.value], float) for square in squares))[0])
    if value == 1:
        return consistency
    chance = np.random.default_rng(0)  # The same table always gets the same interval.
    drawn = correlation(*(square.value * square.df / chance.chisquare(square.df, DRAWS) for square in squares))
    lower, upper = np.quantile(drawn, [1 - UPPER_TAIL, UPPER_TAIL], method="nearest").tolist()
    return replace(consistency, value=value, ci=(None if lower == -np.inf else lower, upper))


def _single(targets: MeanSquare, error: MeanSquare, raters: MeanSquare | None = None) -> Icc:
    """The ICC of a single rating. With `raters`, their differences in leniency count against agreement."""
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
    """Satterthwaite's degrees of freedom for the mix of raters and error in the interval of ICC(2,1)."""
    # A negative estimate would give the raters a negative weight and the sum almost no degrees of freedom.
    weight = targets.replicates * max(value, 0) / (raters.replicates * (1 - value))
    from_raters = weight * raters.value
    from_error = (1 + weight * (raters.replicates - 1)) * error.value
    return (from_raters + from_error) ** 2 / (from_raters**2 / raters.df + from_error**2 / error.df)


def _averaged(single: Icc, k: float) -> Icc:
    """The ICC of the mean of `k` ratings, from that of a single one, by the Spearman-Brown formula."""

    def spearman_brown(value: float | None) -> float | None:
        if value is None:
            return None
        divisor = 1 + (k - 1) * value
        return k * value / divisor if divisor > 1e-9 else None

    value = spearman_brown(single.value)
    if value is None:
        return Icc(note=single.note if single.value is None else "The clips' means differ too little to estimate it.")
    ci = single.ci and (spearman_brown(single.ci[0]), spearman_brown(single.ci[1]))
    return replace(single, value=value, ci=ci)


def plain_reading(icc: Icc) -> str:
    """The ICC in words, such as "moderate to good".

    The bands are those of Koo and Li (2016), read from the interval as they advise.
    """
    if icc.value is None:
        return "not estimable"
    limits = [-np.inf if limit is None else limit for limit in icc.ci or (icc.value, icc.value)]
    bands = [BANDS[np.searchsorted(BAND_EDGES, limit, "right")] for limit in limits]
    return " to ".join(dict.fromkeys(bands))
