"""How long and how fast to train."""

from dataclasses import dataclass

PEAK_RATE, LAST_SHARE = 0.002, 0.02  # AdamW's learning rate, and how much of it is left at the end
WARM_UP_SHARE = 0.05  # of all steps


@dataclass(frozen=True)
class Recipe:
    """The choices for one training."""

    epochs: int = 100  # at most
    patience: int = 20  # epochs without a better validation result before training stops
    batch: int = 32
    scale: str = "n"  # of YOLOv5
    seed: int = 0
    device: str | None = None  # None takes a GPU if there is one


def learning_rate(step: int, steps: int) -> float:
    """The rate for a step, counted from 0: it rises over the warm-up, and falls in a straight line to the end."""
    done = (step + 1) / steps
    return PEAK_RATE * min(1.0, done / WARM_UP_SHARE) * (1 - (1 - LAST_SHARE) * done)


class EarlyStopping:
    """Says when to stop training. Append each epoch's validation result to `scores`."""

    def __init__(self, patience: int) -> None:
        self._patience = patience
        self.scores: list[float] = []

    @property
    def best_epoch(self) -> int:
        """The epoch with the best score, counted from 1. Of equal results, the first."""
        return self.scores.index(max(self.scores)) + 1

    @property
    def exhausted(self) -> bool:
        """Whether `patience` epochs have passed without a better score."""
        return len(self.scores) - self.best_epoch >= self._patience
