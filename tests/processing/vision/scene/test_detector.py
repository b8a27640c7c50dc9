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
        ({"classes": ["cat"]}, "not valid .classes: must be bed, staff"),
        ({"size": [8, 64]}, r"not valid .size\.0: "),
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


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda whole: b"", id="empty"),
        pytest.param(lambda whole: b"<net/>", id="XML"),
        pytest.param(lambda whole: whole[:999], id="cut off"),
        pytest.param(lambda whole: whole.replace(b"aura.scene", b"other.name"), id="another program's model"),
        pytest.param(lambda whole: bytes(range(256)), id="other bytes"),
    ],
)
def test_a_file_that_is_no_scene_model_is_refused(damage, tmp_path):
    path = tiny_model(tmp_path / "m.onnx")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(BadModel, match="not a scene model"):
        SceneDetector(path)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(BadModel, match="cannot be read"):
        SceneDetector(tmp_path / "missing.onnx")
