import pytest

from .videos import add_noise


@pytest.fixture
def media(settings, tmp_path):
    """An empty storage of the test's own, so that it can look at all that is left there."""
    settings.MEDIA_ROOT = tmp_path / "media"
    settings.MEDIA_ROOT.mkdir()
    return settings.MEDIA_ROOT


@pytest.fixture
def scratch(settings, tmp_path):
    """An empty scratch folder of the test's own."""
    settings.SCRATCH_DIR = tmp_path / "scratch"
    settings.SCRATCH_DIR.mkdir()
    return settings.SCRATCH_DIR


@pytest.fixture
def queued_video(researcher, media, tmp_path):
    """A tiny synthetic upload whose job no worker has taken yet."""
    return add_noise(researcher, tmp_path)
