"""What the patient's own hands look like, learned while no staff are there."""

import numpy as np

from ..tuning import TUNING
from ..video.picture import YUV_BLACK
from .crops import Pyramid
from .landmarks import HAND_BACKS
from .networks import Body

# Points spread over the back of a hand, as weights on its wrist and two knuckles.
SPREAD = np.array([[8, 1, 1], [6, 2, 2], [4, 3, 3], [4, 1, 5], [4, 5, 1], [2, 4, 4], [3, 2, 5]]) / 10
TOLERANCE = TUNING.colour_tolerance * np.array([2.8, 1, 1])  # in Y, U and V. Shade changes the first most.
NOISE = np.array([10, 3, 3])  # levels


class HandColour:
    """The colour of the patient's left and right hand, each as it was last seen clearly."""

    def __init__(self) -> None:
        self._known: list[np.ndarray | None] = [None, None]

    def learn(self, body: Body, pyramid: Pyramid, gain: float) -> None:
        """Remembers the colour of each hand that the network is certain of. `gain` corrects for the room's light."""
        for side, hand in enumerate(HAND_BACKS):
            if body.certainty[hand].min() >= TUNING.seen_certainty:
                self._known[side] = _colour(body.points[hand], pyramid) * gain

    def rules_out(self, side: int, points: np.ndarray, pyramid: Pyramid, gain: float) -> bool:
        """Whether what lies where `points` put this hand is something else: a sheet, a glove, another's skin."""
        known = self._known[side]
        if known is None:
            return False
        difference = np.abs(_colour(points[HAND_BACKS[side]], pyramid) * gain - known)
        return bool((difference > TOLERANCE * known[0] + NOISE * gain).any())


def _colour(hand: np.ndarray, pyramid: Pyramid) -> np.ndarray:
    x, y = np.clip(SPREAD @ hand[:, :2], 0, np.array(pyramid.size) - 1).astype(int).T
    samples = [plane[y // step, x // step] for plane, step in zip(pyramid.planes, (1, 2, 2), strict=True)]
    return np.median(samples, axis=1) - YUV_BLACK
