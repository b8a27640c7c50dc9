"""Actions on thousands of rows that keep no nurse's answer waiting, and that one unfit row does not stop."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import connection, transaction

TURN_SECONDS = 0.015
PAUSE_SECONDS = 0.02  # SQLite has no queue: after waiting out one turn, a writer looks again within this time.
FIRST_BATCH = 4
NAMES_SHOWN = 3


def write_in_turns[Item](items: Sequence[Item], write: Callable[[Sequence[Item]], object]) -> None:
    """Passes the items to `write` in batches, each in a transaction that takes about TURN_SECONDS.

    SQLite has one writer at a time, so others get their turn in between. Each batch must therefore leave the data in
    a state that can stand. Check all the items first, and outside any transaction.
    """
    done = 0
    size = FIRST_BATCH
    while batch := items[done : done + size]:
        if done and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(PAUSE_SECONDS)
        with transaction.atomic():
            began = time.perf_counter()
            write(batch)
            took = time.perf_counter() - began
        done += len(batch)
        fits_in_a_turn = int(size * TURN_SECONDS / took)
        size = max(FIRST_BATCH, min(2 * size, fits_in_a_turn))


@dataclass
class Outcome:
    """How many an action was done to, and by each reason the names of those that it left out."""

    done: int = 0
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def problems(self) -> list[str]:
        """A line for each reason, with the first few names that it left out."""
        return [f"{quoted_names(names)}: {reason}" for reason, names in self.left_out.items()]

    def or_refusal(self) -> Outcome:
        """Returns itself, or raises ValidationError with the reasons if all were left out."""
        if self.left_out and not self.done:
            raise ValidationError(self.problems)
        return self


def quoted_names(names: Sequence[str]) -> str:
    """The names for a message: the first few in quotes, and the number of the others."""
    shown = ", ".join(f"“{name}”" for name in names[:NAMES_SHOWN])
    return shown if len(names) <= NAMES_SHOWN else f"{shown} and {len(names) - NAMES_SHOWN:,} more"
