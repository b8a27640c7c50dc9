import numpy as np
import pytest

from processing.vision.scene.detector import BadModel, SceneDetector

from .pictures import picture, room
from .tiny_model import tiny_model


def labels(detector, pixels):
    return {box.label for box in detector.detect(picture(pixels))}


@pytest.mark.parametrize(("size", "scale"), [((640, 400), 20), ((1280, 720), 40), ((200, 400), 20)])
def test_boxes_are_in_the_pictures_pixels(tmp_path, size, scale):
    found = SceneDetector(tiny_model(tmp_path / "m.onnx")).detect(picture(room(size=size)))
    (patient,) = (box for box in found if box.label == "patient")
    assert patient.corners == pytest.approx(np.array([[11, 2], [21, 2], [21, 14], [11, 14]]) * scale)


def test_the_output_follows_the_picture(tmp_path):
    detector = SceneDetector(tiny_model(tmp_path / "m.onnx"))
    assert labels(detector, room(level=0)) == set()
    assert labels(detector, room()) == {"bed", "patient"}
    assert labels(detector, room(staff=True)) == {"bed", "patient", "staff"}


def test_movement_is_measured_against_the_previous_picture(tmp_path):
    detector = SceneDetector(tiny_model(tmp_path / "m.onnx", staff_on="movement"))
    assert ["staff" in labels(detector, room(staff=each)) for each in (False, True, True)] == [False, True, False]


def test_each_detector_gets_its_own_boxes_back(tmp_path):
    model = tiny_model(tmp_path / "m.onnx", staff_on="feedback")
    detector = SceneDetector(model)
    assert ["staff" in labels(detector, room()) for _ in range(2)] == [False, True]
    assert "staff" not in labels(SceneDetector(model), room())


def test_a_plain_model_gets_colour(tmp_path):
    detector = SceneDetector(tiny_model(tmp_path / "m.onnx", staff_on="feedback", input="rgb"))
    assert labels(detector, np.full((40, 64, 3), (0, 0, 200), np.uint8)) == {"staff"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"input": "bgr"}, "settings are not valid .input"),
        ({"classes": ["cat"]}, "must be bed, staff"),
        ({"format": 2}, "format"),
        ({"size": [64, 64]}, "does not fit its settings"),
        ({"weights_in": "weights.bin"}, "must be one file"),
    ],
)
def test_a_wrong_model_is_refused_with_the_cause(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weights.bin").write_bytes(bytes(32 * 20 * 3 * 4 * 4))
    with pytest.raises(BadModel, match=message):
        SceneDetector(tiny_model(tmp_path / "m.onnx", **options))


def test_other_files_are_refused(tmp_path):
    path = tiny_model(tmp_path / "m.onnx")
    whole = path.read_bytes()
    for content in (b"", b"<net/>", whole[:999], whole.replace(b"aura.scene", b"other.name"), bytes(range(256))):
        path.write_bytes(content)
        with pytest.raises(BadModel, match="not a scene model"):
            SceneDetector(path)
    with pytest.raises(BadModel, match="cannot be read"):
        SceneDetector(tmp_path / "missing.onnx")
