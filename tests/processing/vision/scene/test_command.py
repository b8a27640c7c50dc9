import json
import sys

import pytest

from aura_site.commands.scene import main
from processing.vision.scene.dataset import find_clips, read_labels, samples
from processing.vision.video.reader import VideoReader
from processing.vision.video.writer import write_rgb

from .pictures import bed_centre_in, labelled_clip, room
from .tiny_model import BOXES, tiny_model


def run(*arguments):
    return main([str(argument) for argument in arguments])


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        run(*arguments)
    assert stop.value.code != 0
    return capsys.readouterr().err


@pytest.fixture(scope="module")
def detected(tmp_path_factory):
    """What `detect` writes for four seconds of video, with staff in the middle two."""
    folder = tmp_path_factory.mktemp("detect")
    video = labelled_clip(folder / "a.mp4", [25 <= n < 75 for n in range(100)], rate=25)
    model, out = tiny_model(folder / "m.onnx"), folder / "out"
    run("detect", video, "--model", model, "--out", out, "--blur", "--overlay", "--labels", "cvat-tracks", "yolo")
    return out


def test_detect_takes_five_samples_a_second(detected):
    result = json.loads((detected / "scene.json").read_text())
    assert [sample["frame"] for sample in result["samples"]] == list(range(0, 100, 5))


def test_detect_writes_the_visits(detected):
    assert json.loads((detected / "scene.json").read_text())["care"]["visits"] == [{"start": 1, "end": 3}]
    assert (detected / "staff_intervals.csv").read_text().splitlines()[1:] == ["1.000,3.000,2.000"]


@pytest.mark.parametrize(("name", "step"), [("cvat-tracks.xml", 1), ("yolo.zip", 5)])
def test_detect_writes_labels(name, step, detected):
    frames = read_labels(detected / name, (64, 40))
    assert [frame for frame, boxes in frames.items() if len(boxes) == 3] == list(range(25, 75, step))


def test_detect_draws_boxes_on_every_frame(detected):
    with VideoReader.from_file(detected / "overlay.mp4") as reader:
        colours = [picture.planes[1].std() for picture in reader]
    assert len(colours) == 100
    assert min(colours) > 5  # the source is grey


@pytest.fixture(scope="module")
def two_patients(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    for level, name in enumerate(("ann/1.mp4", "ann/2.mp4", "bob/1.mp4")):
        labelled_clip(data / name, [True, True, False, False], level=80 + 5 * level)
    return data


@pytest.fixture(scope="module")
def evaluated(two_patients, tmp_path_factory):
    """What `evaluate` writes for a plain model that has seen one of Ann's clips, and one that echoes its own boxes."""
    folder = tmp_path_factory.mktemp("evaluate")
    seen = find_clips(two_patients)[0].digest
    plain = tiny_model(folder / "<b>.onnx", input="rgb", best_epoch=7, seen_clips=[seen])
    echo = tiny_model(folder / "echo.onnx", staff_on="feedback")
    run("evaluate", two_patients, plain, echo, "--out", folder / "out")
    return folder / "out"


@pytest.fixture
def evaluation(evaluated):
    return json.loads((evaluated / "evaluation.json").read_text())


def test_evaluate_leaves_out_known_patients(evaluation):
    assert evaluation["clips"] == [{"name": "1.mp4", "group": "bob"}]
    assert evaluation["clips_left_out"] == 2


def test_evaluate_gives_a_models_precision_and_best_epoch(evaluation):
    plain, _ = evaluation["models"]
    assert plain["ap50"] == {"bed": 1, "staff": 1, "devices": None, "patient": 1}
    assert plain["best_epoch"] == 7


def test_evaluate_feeds_a_model_its_own_boxes(evaluation):
    _, echo = evaluation["models"]
    assert echo["confusion"][1] == [0, 1, 0, 0, 2]
    assert echo["confusion"][4][1] == 1


def test_the_page_gives_the_result_and_escapes_a_models_name(evaluated):
    page = (evaluated / "evaluation.html").read_text(encoding="utf-8")
    assert "<b>100.0</b>" in page
    assert "&lt;b&gt;.onnx" in page
    assert "<b>.onnx" not in page


def test_evaluate_refuses_a_model_that_has_seen_every_clip(two_patients, tmp_path, capsys):
    knows_all = tiny_model(tmp_path / "all.onnx", seen_clips=[clip.digest for clip in find_clips(two_patients)])
    assert "none can be a test" in refusal(capsys, "evaluate", two_patients, knows_all, "--out", tmp_path)


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    run("draw", "--out", folder, "--clips", 3, "--seconds", 2)
    return folder


@pytest.mark.slow
def test_drawn_data_is_labelled(drawn):
    last = [list(samples(clip, 0.2, blur=False))[-1][1] for clip in find_clips(drawn)]
    assert [{box.label for box in boxes} for boxes in last] == [{"bed", "staff", "devices", "patient"}] * 3


@pytest.mark.slow
def test_train_says_how_to_get_its_environment(drawn, tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "make train-env" in refusal(capsys, "train", drawn, "--out", tmp_path / "out")


@pytest.fixture
def text(tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    return tmp_path / "notes.mp4"


def test_detect_refuses_a_file_that_is_no_model(text, tmp_path, capsys):
    assert "not a scene model" in refusal(capsys, "detect", text, "--model", text, "--out", tmp_path)


def test_detect_refuses_a_file_that_is_no_video(text, tmp_path, capsys):
    message = refusal(capsys, "detect", text, "--model", tiny_model(tmp_path / "m.onnx"), "--out", tmp_path)
    assert message.startswith("aura scene: ")
    assert "not a video" in message


def test_train_refuses_zero_epochs(tmp_path, capsys):
    assert "whole number" in refusal(capsys, "train", tmp_path, "--out", tmp_path, "--epochs", 0)


def test_evaluate_refuses_data_that_is_no_folder(text, tmp_path, capsys):
    assert "is not a folder" in refusal(capsys, "evaluate", text, tiny_model(tmp_path / "m.onnx"), "--out", tmp_path)


def test_labels_for_a_large_video_are_in_its_own_pixels(tmp_path):
    write_rgb(tmp_path / "a.mp4", [room(size=(2560, 1600))] * 2, size=(2560, 1600), rate=5)
    run("detect", tmp_path / "a.mp4", "--model", tiny_model(tmp_path / "m.onnx"), "--out", tmp_path, "--labels", "cvat")
    x, y = BOXES["bed"][:2]
    assert bed_centre_in((tmp_path / "cvat.xml").read_bytes()) == pytest.approx((80 * x, 80 * y), abs=1)
