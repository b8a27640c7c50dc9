import pytest

from processing.vision.methods import model_hash_for

from .videos import add_noise
from .vision.scene.tracks import ScriptedPose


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


@pytest.fixture
def estimators(monkeypatch):
    """Makes every analysis see a scripted room, with no network. It lists the bed of each estimator that was made."""
    beds = []

    def pose_for(profile, bed=None):
        beds.append(bed)
        return ScriptedPose(model_hash_for(profile), bed)

    for module in ("processing.jobs.analysis", "processing.vision.batch"):
        monkeypatch.setattr(f"{module}.pose_for", pose_for)
    return beds
