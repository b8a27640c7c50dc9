import numpy as np
import pytest

from analytics.stats.metrics import wilson_interval
from analytics.stats.planner import clips_needed, raters_needed


def test_the_planner_gives_the_fewest_clips_that_suffice():
    positives = clips_needed(width=0.14, recall=0.999999, specificity=0.999999, prevalence=0.5) // 2
    assert np.ptp(wilson_interval(positives, positives)) <= 0.14 < np.ptp(wilson_interval(positives - 1, positives - 1))


def test_the_planner_gives_the_fewest_raters_that_suffice():
    # Shrout and Fleiss's table: 6 targets and 4 raters with ICC(3,1) = .715 give .909, from .68 to .99.
    assert raters_needed(width=0.311, clips=6, single_icc=0.715) == (4, pytest.approx(0.909, abs=1e-3))


def test_sharing_clips_among_raters_lowers_the_planned_icc_by_their_leniency():
    # Variances of .25, .36 and .25, with 3 of 9 raters a clip, give .605 (ten Hove, Jorgensen and van der Ark's form).
    guesses = {"clips": 63, "single_icc": 0.25 / 0.5, "agreement_icc": 0.25 / 0.86}
    assert raters_needed(width=0.4, pool=9, **guesses) == (3, pytest.approx(0.605, abs=1e-3))
    assert raters_needed(width=0.25, **guesses) == (3, pytest.approx(0.75))
