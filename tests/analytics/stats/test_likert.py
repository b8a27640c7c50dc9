import pytest

from analytics.stats.likert import mean_spread_within_clips, spread_of_clip_means

from .published import netflix_ratings


def test_the_mean_of_the_netflix_clips_means():
    assert spread_of_clip_means(netflix_ratings()).mean == pytest.approx(3.544791, abs=1e-6)


def test_the_mean_sd_within_the_netflix_clips():
    assert mean_spread_within_clips(netflix_ratings()) == pytest.approx(0.662191, abs=1e-6)
