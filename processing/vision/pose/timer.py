"""Checks that grow rarer for as long as nothing happens."""

from ..tuning import TUNING


class BackingOff:
    """Is due `first` seconds after its start, and after twice as long each time that it is put off."""

    def __init__(self, time: float, first: float = TUNING.first_check_seconds) -> None:
        self._first = first
        self.restart(time)

    def restart(self, time: float) -> None:
        """Goes back to the shortest wait."""
        self.started_at = time
        self._wait = self._first
        self._due_at = time + self._wait

    def is_due(self, time: float) -> bool:
        """Whether the wait is over."""
        return time >= self._due_at

    def put_off(self, time: float) -> None:
        """Starts the next, longer wait."""
        self._wait = min(2 * self._wait, TUNING.last_check_seconds)
        self._due_at = time + self._wait
