"""How long and how fast to train."""

from dataclasses import dataclass

PEAK_RATE, LAST_SHARE = 0.002, 0.02  # AdamW's learning rate, and how much of it is left at the end
WARM_UP_SHARE = 0.05  # of all steps


@dataclass(frozen=True)
class Recipe:
    epochs: int = 100  # at most
    patience: int = 20  # epochs without a better validation result before training stops
    batch: int = 32
    scale: str = "n"  # of YOLOv5
    seed: int = 0
    device: str | None = None  # None takes a GPU if there is one


def learning_rate(step: int, steps: int) -> float:
    done = (step + 1) / steps
    return PEAK_RATE * min(1.0, done / WARM_UP_SHARE) * (1 - (1 - LAST_SHARE) * done)


class EarlyStopping:
    def __init__(self, patience: int) -> None:
        self._patience = patience
        self.scores: list[float] = []

    @property
    def best_epoch(self) -> int:
        """Counted from 1. Of equal results, the first."""
        return self.scores.index(max(self.scores)) + 1

    @property
    def exhausted(self) -> bool:
        return len(self.scores) - self.best_epoch >= self._patience
