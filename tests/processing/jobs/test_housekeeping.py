import threading

import pytest

from processing.jobs import housekeeping
from processing.jobs.housekeeping import EVERY_ROUND, do_chores_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def do_rounds(monkeypatch):
    """Does the chores for a number of rounds, and returns the names of those that are then failing."""
    monkeypatch.setattr(housekeeping, "PAUSE_SECONDS", 0)

    def do(count, chores):
        stopping = threading.Event()
        rounds = []
        failing = set()

        def end_round():
            rounds.append(None)
            if len(rounds) == count:
                stopping.set()

        do_chores_until(stopping, chores | {end_round: EVERY_ROUND}, failing)
        return failing

    return do


def broken():
    raise OSError


def test_each_chore_has_a_turn_at_once_and_then_after_its_period(do_rounds):
    turns = []
    do_rounds(3, {lambda: turns.append("often"): EVERY_ROUND, lambda: turns.append("hourly"): 3600})
    assert turns == ["often", "hourly", "often", "often"]


def test_a_failing_chore_is_named_and_stops_no_other(do_rounds):
    turns = []
    assert do_rounds(1, {broken: EVERY_ROUND, lambda: turns.append("done"): EVERY_ROUND}) == {"broken"}
    assert turns == ["done"]


def test_a_failed_chore_is_retried_before_its_period_is_over(do_rounds, monkeypatch):
    monkeypatch.setattr(housekeeping, "RETRY_SECONDS", 0)
    outcomes = [broken, lambda: None]
    assert do_rounds(3, {lambda: outcomes.pop(0)(): 3600}) == set()
    assert outcomes == []
