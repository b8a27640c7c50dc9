"""Studies in the states that many of these tests start from."""

import pytest

from tests import factories


@pytest.fixture
def draft(researcher):
    """A blind-first draft with two clips."""
    return factories.make_draft(researcher)


@pytest.fixture
def study(researcher):
    """An open, overlay-only study with two clips."""
    return factories.make_study(researcher)


@pytest.fixture
def step(researcher):
    """A rater's overlay step, for a clip in which only the collision alarm went off."""
    study = factories.make_study(researcher, [factories.make_video(researcher, collision="alarm")])
    return factories.make_rater(study).steps.get(stage="overlay")
