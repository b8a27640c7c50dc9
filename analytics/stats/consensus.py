"""From raters' votes to a clip's reference label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Consensus:
    """The votes for and against an event in one clip, and what they come to."""

    yes: int
    no: int
    outcome: Literal["yes", "no", "tie", "no_quorum"]

    @property
    def label(self) -> bool | None:
        """Whether the event happened. None after a tie, or with too few votes."""
        return {"yes": True, "no": False}.get(self.outcome)


def vote_from_alarm_rating(*, fired: bool, rating: float, reason: str | None) -> bool | None:
    """Whether a rater who saw only the overlay thinks the event happened.

    A rating above 2 agrees with the alarm. Below that the reason decides, and without one there is no vote: None. Early
    and late alarms were still due.
    """
    if rating > 2:
        return fired
    return None if reason is None else reason != "unnecessary"


def majority(votes: Sequence[bool], *, quorum: int) -> Consensus:
    """Counts the votes. There is no outcome with fewer than `quorum` of them, or with none."""
    yes = sum(votes)
    no = len(votes) - yes
    if len(votes) < max(quorum, 1):
        return Consensus(yes, no, "no_quorum")
    if yes == no:
        return Consensus(yes, no, "tie")
    return Consensus(yes, no, "yes" if yes > no else "no")
