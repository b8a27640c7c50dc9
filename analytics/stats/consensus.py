"""From raters' votes to a clip's reference label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Consensus:
    yes: int
    no: int
    outcome: Literal["yes", "no", "tie", "no_quorum"]

    @property
    def label(self) -> bool | None:
        return {"yes": True, "no": False}.get(self.outcome)


def vote_from_alarm_rating(*, fired: bool, rating: float, reason: str | None) -> bool | None:
    """Whether a rater who saw only the overlay thinks the event happened. Early and late alarms were still due."""
    if rating > 2:
        return fired
    return None if reason is None else reason != "unnecessary"


def majority(votes: Sequence[bool], *, quorum: int) -> Consensus:
    yes = sum(votes)
    no = len(votes) - yes
    if len(votes) < max(quorum, 1):
        return Consensus(yes, no, "no_quorum")
    return Consensus(yes, no, "tie" if yes == no else "yes" if yes > no else "no")
