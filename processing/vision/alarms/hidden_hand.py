"""What a hand scores while it cannot be seen."""

import math

import numpy as np


class HiddenHand:
    """A hand that vanished in a zone keeps its score while it is still guessed to be there, and `hold` seconds more."""

    def __init__(self, *, threshold: float, hold: float) -> None:
        self._threshold, self._hold = threshold, hold
        self._at_risk_at = -math.inf  # when it was last seen or guessed to be at risk, unless it has left since
        self._seen_score = 0.0

    def standing_scores(self, times: np.ndarray, scores: np.ndarray, visible: np.ndarray) -> np.ndarray:
        """Takes one hand's next samples, and returns the score that stands in each. It is NaN if none does."""
        at_risk = scores.astype(float) > self._threshold
        if self._at_risk_at == -math.inf and not (at_risk & visible).any():
            return np.where(visible, scores, np.nan)
        # In these, place 0 stands for all earlier samples.
        moments = np.concatenate([[self._at_risk_at], np.where(at_risk, times, -math.inf)])
        seen_scores = np.concatenate([[self._seen_score], scores])
        at_risk_at = moments[np.concatenate([[0], _latest(visible | at_risk)])]
        last_seen = _latest(visible)
        # Once it has been away for too long, no guess brings it back.
        has_lapsed = _latest(~visible & (times - at_risk_at[:-1] > self._hold)) > last_seen
        self._at_risk_at = -math.inf if has_lapsed[-1] else at_risk_at[-1]
        self._seen_score = seen_scores[last_seen[-1]]
        return np.where(has_lapsed, np.nan, seen_scores[last_seen])


def _latest(mask: np.ndarray) -> np.ndarray:
    """For each value, the place of the last true one so far, counted from 1. It is 0 before the first."""
    return np.maximum.accumulate(mask * np.arange(1, len(mask) + 1))
