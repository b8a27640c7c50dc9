import csv
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from processing.vision.room.setup import tracker_setup
from tests import needs
from tests.clips import decoded, noise_clip
from tests.live_site import AURA, site_environment

pytestmark = pytest.mark.slow


def analyze(folder, *arguments):
    command = [*AURA, "analyze", *map(str, arguments), "--out", folder / "out"]
    return subprocess.run(command, capture_output=True, text=True, env=site_environment(folder / "data"))


def result(folder, stem):
    return json.loads((folder / "out" / stem / "result.json").read_text())


@pytest.fixture(scope="module")
def mixed_batch(tmp_path_factory, reaching_clip):
    """The folder and the finished process of a batch of an empty file and then a reach."""
    folder = tmp_path_factory.mktemp("batch")
    (folder / "empty.mp4").touch()
    return folder, analyze(folder, folder / "empty.mp4", reaching_clip)


def test_a_bad_file_is_named(mixed_batch):
    folder, done = mixed_batch
    said = [line for line in done.stderr.splitlines() if "fetch-model" not in line]
    assert (done.returncode, said) == (1, [f"{folder / 'empty.mp4'}: The file is empty."])


def test_the_batch_goes_on_after_a_bad_file(mixed_batch):
    folder, _ = mixed_batch
    assert [path.name for path in (folder / "out").iterdir()] == ["reaching"]
    assert result(folder, "reaching")["collision"]["verdict"] == "alarm"


def test_it_makes_no_data_folder(mixed_batch):
    folder, _ = mixed_batch
    assert not (folder / "data").exists()


def test_the_overlays_banner_is_red_in_the_frames_with_an_alarm(mixed_batch):
    folder, _ = mixed_batch
    rows = list(csv.DictReader((folder / "out/reaching/frames.csv").read_text().splitlines()))
    frames = decoded(folder / "out/reaching/overlay.mp4", "rgb24")
    banner_is_red = [np.median(pixels[10:36, 10:100, 0]) > 150 for _, pixels in frames]
    assert banner_is_red == [row["collision"] == "1" for row in rows]


def test_inputs_with_one_stem_never_overwrite_each_other(tmp_path):
    clips = []
    for number in range(3):
        (tmp_path / str(number)).mkdir()
        clips.append(noise_clip(tmp_path / str(number) / "bed.mp4", frames=4 * (number + 1)))
    for batch in (clips[:2], clips[2:], clips[:1]):
        assert analyze(tmp_path, *batch, "--no-overlay").returncode == 0
    durations = {path.name: result(tmp_path, path.name)["duration"] for path in (tmp_path / "out").iterdir()}
    assert durations == {"bed": 1, "bed-2": 2, "bed-3": 3}


@pytest.mark.parametrize("profile", ["paper", "stable"])
def test_the_reach_alarms_at_four_seconds_on_an_idle_and_a_loaded_machine(profile, tmp_path):
    arguments = [needs.shared("clips/icu_reaches_tube.mp4"), "--profile", profile, "--no-overlay"]
    analyze(tmp_path, *arguments)
    idle = shutil.move(tmp_path / "out", tmp_path / "idle") / "icu_reaches_tube"
    load = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
    try:
        analyze(tmp_path, *arguments)
    finally:
        for process in load:
            process.kill()
            process.wait()
    assert result(tmp_path, "icu_reaches_tube")["collision"]["episodes"][0]["start"] == pytest.approx(4, abs=0.6)
    for name in ("result.json", "frames.csv"):
        assert (idle / name).read_bytes() == (tmp_path / "out/icu_reaches_tube" / name).read_bytes()


def test_the_result_records_the_tracker(mixed_batch):
    assert result(mixed_batch[0], "reaching")["tracker"] == json.loads(json.dumps(tracker_setup()))


def test_without_the_weights_it_goes_on_and_the_result_says_so(hub, tmp_path):
    hub.manner = "refusing"
    done = analyze(tmp_path, noise_clip(tmp_path / "a.mp4"), noise_clip(tmp_path / "b.mp4", 1), "--no-overlay")
    assert (done.returncode, len(hub.requests)) == (0, 1)
    assert "error 403" in done.stderr
    assert "aura fetch-model" in result(tmp_path, "b")["missing"]


def test_the_paper_profile_fetches_nothing(hub, tmp_path):
    analyze(tmp_path, noise_clip(tmp_path / "a.mp4"), "--profile", "paper", "--no-overlay")
    assert hub.requests == []
    assert not {"tracker", "missing", "scene"} & result(tmp_path, "a").keys()


def test_the_paper_profile_has_no_labels_to_give(tmp_path):
    done = analyze(tmp_path, "a.mp4", "--profile", "paper", "--labels", "cvat")
    assert (done.returncode, "--labels needs boxes" in done.stderr) == (2, True)
