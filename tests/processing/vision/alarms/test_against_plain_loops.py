"""The latch and the hidden hand work on whole arrays. Here each is a loop over samples that is easy to check."""

import math
from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from processing.vision.alarms.hidden_hand import HiddenHand
from processing.vision.alarms.latch import Latch

COUNT = 200
seeds = st.integers(0, 10_000)
cuts = st.lists(st.integers(1, COUNT - 1), max_size=40, unique=True).map(sorted)


def some_times(chance):
    return chance.choice([0.04, 0.06667, 0.08, 0.5], COUNT).cumsum().round(5)


def in_stretches(chance, values):
    return chance.choice(values, COUNT).repeat(chance.integers(1, 8, COUNT))[:COUNT]


def in_batches(work, cuts, *columns):
    return np.concatenate(list(map(work, *(np.split(column, cuts) for column in columns), strict=True)))


def plain_latch(times, states, persistence, hold):
    evidence, before, was_met, confirmed_at = Fraction(0), Fraction(0), False, -math.inf
    most = Fraction(str(persistence))
    for time, state in zip(times.tolist(), states, strict=True):
        elapsed = Fraction(str(time)) - before
        if state == "met" and was_met:
            evidence = min(most, evidence + elapsed)
        elif state == "unmet":
            evidence = max(0, evidence - elapsed / 3)
        before, was_met = before + elapsed, state == "met"
        if was_met and evidence >= most - Fraction(1, 10_000):
            confirmed_at = time
        yield time - confirmed_at <= hold


def plain_hidden_hand(times, scores, visible, hold):
    at_risk_at, seen_score = -math.inf, 0
    for time, score, is_visible in zip(times, scores, visible, strict=True):
        if is_visible:
            at_risk_at, seen_score = time if score > 0.3 else -math.inf, score
        elif time - at_risk_at > hold:
            yield math.nan
            continue
        elif score > 0.3:
            at_risk_at = time
        yield seen_score


@given(seeds, cuts, st.sampled_from([0, 0.15, 0.4, 2]), st.sampled_from([0, 0.2, 1.5]))
def test_the_latch_is_the_plain_loop_in_any_batches(seed, cuts, persistence, hold):
    chance = np.random.default_rng(seed)
    times, states = some_times(chance), in_stretches(chance, ["met", "unmet", "unknown"])
    latch = Latch(persistence=persistence, hold=hold)
    found = in_batches(latch.update, cuts, times, states == "met", states == "unknown")
    assert found.tolist() == list(plain_latch(times, states, persistence, hold))


@given(seeds, cuts, st.sampled_from([0, 0.3, 2]))
def test_the_hidden_hand_is_the_plain_loop_in_any_batches(seed, cuts, hold):
    chance = np.random.default_rng(seed)
    times, visible = some_times(chance), in_stretches(chance, [True, False, False])
    scores = in_stretches(chance, np.array([0, 0.2, 0.5, 0.9, np.nan], np.float32))
    found = in_batches(HiddenHand(threshold=0.3, hold=hold).standing_scores, cuts, times, scores, visible)
    np.testing.assert_array_equal(found, list(plain_hidden_hand(times, scores, visible, hold)))
