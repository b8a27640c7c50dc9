"""Average precision at an intersection over union of 0.5, and the confusion matrix."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from .boxes import LABELS, SceneBox, overlap
from .sequence import CONFIDENT

MATCH = 0.5  # intersection over union
BACKGROUND = len(LABELS)  # its row and column in the confusion matrix


@dataclass
class Tally:
    """A model's hits and misses over the frames so far."""

    frames: int = 0
    objects: Counter[str] = field(default_factory=Counter)
    guesses: dict[str, list[tuple[float, bool]]] = field(default_factory=lambda: {label: [] for label in LABELS})
    # Rows are predictions and columns the truth, as in the paper's Figure 3.
    confusion: np.ndarray = field(default_factory=lambda: np.zeros((BACKGROUND + 1, BACKGROUND + 1), int))

    def add_frame(self, predicted: list[SceneBox], truth: list[SceneBox]) -> None:
        """Matches one frame's predicted boxes to its labelled ones, and counts the outcome."""
        self.frames += 1
        self.objects.update(box.label for box in truth)
        for label in LABELS:
            guesses = [box for box in predicted if box.label == label]
            objects = [box for box in truth if box.label == label]
            self.guesses[label] += [(guess.score, found is not None) for guess, found in _pairs(guesses, objects)]
        missed = list(truth)
        for guess, found in _pairs([box for box in predicted if box.score >= CONFIDENT], truth):
            self.confusion[LABELS.index(guess.label), LABELS.index(found.label) if found else BACKGROUND] += 1
            if found:
                missed.remove(found)
        for box in missed:
            self.confusion[BACKGROUND, LABELS.index(box.label)] += 1

    def merge(self, other: Tally) -> None:
        """Adds another tally's counts to this one."""
        self.frames += other.frames
        self.objects += other.objects
        self.confusion += other.confusion
        for label in LABELS:
            self.guesses[label] += other.guesses[label]

    def average_precision(self, label: str) -> float | None:
        """The area under the whole interpolated curve, as in PASCAL VOC 2010. None if no such object is labelled."""
        if not self.objects[label]:
            return None
        # Among equal scores the misses come first, so the order of the clips does not matter.
        hits = np.array([hit for _, hit in sorted(self.guesses[label], key=lambda pair: (-pair[0], pair[1]))], bool)
        precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
        return float(np.maximum.accumulate(precision[::-1])[::-1][hits].sum() / self.objects[label])

    def mean_average_precision(self) -> float:
        """The mean over the labels that occur, or 0 if none does."""
        precisions = (self.average_precision(label) for label in LABELS)
        known = [precision for precision in precisions if precision is not None]
        return fmean(known) if known else 0.0


def _pairs(guesses: list[SceneBox], objects: list[SceneBox]) -> list[tuple[SceneBox, SceneBox | None]]:
    """From the surest down, each guess takes the free object that it overlaps most, of its own label if it can."""
    free = list(objects)
    pairs = []
    for guess in sorted(guesses, key=lambda box: -box.score):
        fits = {box: (box.label == guess.label, share) for box in free if (share := overlap(guess, box)) >= MATCH}
        found = max(fits, key=fits.__getitem__, default=None)
        if found:
            free.remove(found)
        pairs.append((guess, found))
    return pairs
