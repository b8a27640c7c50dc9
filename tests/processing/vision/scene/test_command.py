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


def test_detect_writes_boxes_visits_labels_and_a_video(tmp_path):
    video, out = labelled_clip(tmp_path / "a.mp4", [25 <= n < 75 for n in range(100)], rate=25), tmp_path / "out"
    model = tiny_model(tmp_path / "m.onnx")
    run("detect", video, "--model", model, "--out", out, "--blur", "--overlay", "--labels", "cvat-tracks", "yolo")
    result = json.loads((out / "scene.json").read_text())
    assert [sample["frame"] for sample in result["samples"]] == list(range(0, 100, 5))
    assert result["care"]["visits"] == [{"start": 1, "end": 3}]
    assert (out / "staff_intervals.csv").read_text().splitlines()[1:] == ["1.000,3.000,2.000"]
    for name, step in (("cvat-tracks.xml", 1), ("yolo.zip", 5)):
        frames = read_labels(out / name, (64, 40))
        assert [frame for frame, boxes in frames.items() if len(boxes) == 3] == list(range(25, 75, step))
    with VideoReader.from_file(out / "overlay.mp4") as reader:
        colours = [picture.planes[1].std() for picture in reader]
    assert len(colours) == 100 and min(colours) > 5  # the source is grey


def test_evaluate_leaves_out_known_patients_and_feeds_models_their_own_boxes(tmp_path, capsys):
    data, out = tmp_path / "data", tmp_path / "out"
    for level, name in enumerate(("ann/1.mp4", "ann/2.mp4", "bob/1.mp4")):
        labelled_clip(data / name, [True, True, False, False], level=80 + 5 * level)
    digests = [clip.digest for clip in find_clips(data)]
    plain = tiny_model(tmp_path / "<b>.onnx", input="rgb", best_epoch=7, seen_clips=digests[:1])
    run("evaluate", data, plain, tiny_model(tmp_path / "echo.onnx", staff_on="feedback"), "--out", out)
    result = json.loads((out / "evaluation.json").read_text())
    assert (result["clips"], result["clips_left_out"]) == ([{"name": "1.mp4", "group": "bob"}], 2)
    first, second = result["models"]
    assert first["ap50"] == {"bed": 1, "staff": 1, "devices": None, "patient": 1} and first["best_epoch"] == 7
    assert second["confusion"][1] == [0, 1, 0, 0, 2] and second["confusion"][4][1] == 1
    page = (out / "evaluation.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;.onnx" in page and "<b>.onnx" not in page and "<b>100.0</b>" in page
    knows_all = tiny_model(tmp_path / "all.onnx", seen_clips=digests)
    assert "none can be a test" in refusal(capsys, "evaluate", data, knows_all, "--out", out)


def test_drawn_data_is_labelled_and_training_says_how_to_get_its_environment(tmp_path, capsys, monkeypatch):
    run("draw", "--out", tmp_path, "--clips", 3, "--seconds", 2)
    last = [list(samples(clip, 0.2, blur=False))[-1][1] for clip in find_clips(tmp_path)]
    assert [{box.label for box in boxes} for boxes in last] == [{"bed", "staff", "devices", "patient"}] * 3
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "make train-env" in refusal(capsys, "train", tmp_path, "--out", tmp_path / "out")


def test_bad_input_ends_with_a_message(tmp_path, capsys):
    model, text = tiny_model(tmp_path / "m.onnx"), tmp_path / "notes.mp4"
    text.write_text("not a video")
    assert "not a scene model" in refusal(capsys, "detect", text, "--model", text, "--out", tmp_path)
    assert refusal(capsys, "detect", text, "--model", model, "--out", tmp_path).startswith("aura scene: ")
    assert "whole number" in refusal(capsys, "train", tmp_path, "--out", tmp_path, "--epochs", 0)
    assert "is not a folder" in refusal(capsys, "evaluate", text, model, "--out", tmp_path)


def test_labels_for_a_large_video_are_in_its_own_pixels(tmp_path):
    write_rgb(tmp_path / "a.mp4", [room(size=(2560, 1600))] * 2, size=(2560, 1600), rate=5)
    run("detect", tmp_path / "a.mp4", "--model", tiny_model(tmp_path / "m.onnx"), "--out", tmp_path, "--labels", "cvat")
    x, y = BOXES["bed"][:2]
    assert bed_centre_in((tmp_path / "cvat.xml").read_bytes()) == pytest.approx((80 * x, 80 * y), abs=1)
