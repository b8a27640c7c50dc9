"""Agreement beside the ICC, which collapses when nearly everyone answers 4 or 5.

Each function takes a row a target and a column a rater, with NaN for no rating.
"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Literal

import krippendorff
import numpy as np

from .icc import effective_raters, intraclass_correlations, plain_reading, rated_part, rater_mismatch

LEVELS: tuple[Literal["nominal", "ordinal", "interval"], ...] = ("nominal", "ordinal", "interval")
MOST_CELLS = 5e7  # targets times categories squared, which is the array that `krippendorff` builds


def reliability(ratings: np.ndarray, scale: Sequence[float] = ()) -> dict[str, Any]:
    """Every ICC, Krippendorff's alpha, Gwet's AC1 and AC2 and the percent agreement, ready for JSON.

    A figure that cannot be had is None, and a note says why. `scale` lists the possible ratings, where some may never
    have been given.
    """
    rated = rated_part(ratings)
    categories = np.union1d(rated[~np.isnan(rated)], scale)
    iccs = intraclass_correlations(rated)
    found = {
        "targets": rated.shape[0],
        "raters": rated.shape[1],
        "ratings": int((~np.isnan(rated)).sum()),
        "unrated_targets": len(ratings) - len(rated),
        "k": effective_raters(rated) if rated.size else None,
        "q": rater_mismatch(rated) if len(rated) > 1 else None,
        "icc": {form: asdict(icc) | {"reading": plain_reading(icc)} for form, icc in iccs.items()},
        "alpha": dict.fromkeys(LEVELS),
        "ac1": None,
        "ac2": None,
        "percent_agreement": None,
        "note": "",
    }
    if not ((~np.isnan(rated)).sum(axis=1) > 1).any():
        return found | {"note": "No clip has two ratings."}
    if len(rated) * len(categories) ** 2 > MOST_CELLS:
        return found | {"note": "There are too many different ratings for coefficients that count categories."}
    counts = (rated[..., None] == categories).sum(axis=1)
    same = np.eye(len(categories))
    found["percent_agreement"] = _observed(counts, same)
    if len(categories) > 1:
        quadratic = 1 - (np.subtract.outer(categories, categories) / np.ptp(categories)) ** 2
        found |= {"ac1": _gwet(counts, same), "ac2": _gwet(counts, quadratic)}
    if np.count_nonzero(counts[counts.sum(axis=1) > 1].sum(axis=0)) < 2:
        return found | {"note": "Every rating is the same, so alpha has no disagreement to expect."}
    alphas = (
        krippendorff.alpha(value_counts=counts, value_domain=categories, level_of_measurement=level) for level in LEVELS
    )
    return found | {"alpha": dict(zip(LEVELS, map(float, alphas), strict=True))}


def _observed(counts: np.ndarray, weights: np.ndarray) -> float:
    """The mean, over targets with two or more ratings, of the weighted share of pairs of raters who agree."""
    counts = counts[counts.sum(axis=1) > 1]
    raters = counts.sum(axis=1)
    return float(np.mean((counts * (counts @ weights - 1)).sum(axis=1) / (raters * (raters - 1))))


def _gwet(counts: np.ndarray, weights: np.ndarray) -> float:
    """AC1 with identity weights and AC2 with others (Gwet 2008, Br J Math Stat Psychol 61:29)."""
    shares = (counts / counts.sum(axis=1, keepdims=True)).mean(axis=0)
    chance = weights.sum() / (len(shares) * (len(shares) - 1)) * (shares * (1 - shares)).sum()
    return float((_observed(counts, weights) - chance) / (1 - chance))


def leniency(ratings: np.ndarray) -> list[float | None]:
    """How far above the others each rater is on average, over shared targets. None for a rater who shares none."""
    others = (~np.isnan(ratings)).sum(axis=1, keepdims=True) - 1
    with np.errstate(invalid="ignore", divide="ignore"):
        above = ratings - (np.nansum(ratings, axis=1, keepdims=True) - ratings) / others
    on_shared_targets = (column[np.isfinite(column)] for column in above.T)
    return [float(gaps.mean()) if gaps.size else None for gaps in on_shared_targets]


def consistency(first: np.ndarray, again: np.ndarray) -> dict[str, Any]:
    """Compares a rater's two answers to the same clips: how many pairs, the share that are equal, and the mean gap."""
    gaps = np.abs(first - again)
    gaps = gaps[~np.isnan(gaps)]
    if not gaps.size:
        return {"pairs": 0, "same": None, "mean_gap": None}
    return {"pairs": gaps.size, "same": float((gaps == 0).mean()), "mean_gap": float(gaps.mean())}
