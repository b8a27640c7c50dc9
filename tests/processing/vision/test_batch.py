import json

import pytest

from processing.vision.alarms.profiles import StableProfile
from processing.vision.batch import analyze_batch
from processing.vision.scene.dataset import read_labels
from tests.clips import noise_clip


@pytest.fixture
def folder(estimators, tmp_path):
    """The results for a clip with one visit."""
    clip = noise_clip(tmp_path / "a.mp4")
    ((folder, _),) = analyze_batch([clip], tmp_path, StableProfile(), overlay=False, labels=["cvat-tracks"])
    return folder


def test_the_result_has_the_visits(folder):
    scene = json.loads((folder / "result.json").read_text())["scene"]
    assert (scene["source"], scene["visits"]) == ("tracker", [{"start": 1, "end": 2.5}])


def test_labels_are_written_if_asked_for(folder):
    assert [box.label for box in read_labels(folder / "cvat-tracks.xml", (96, 64))[5]] == ["bed", "patient", "staff"]
