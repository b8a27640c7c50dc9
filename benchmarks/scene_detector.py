"""The scene detector's accuracy on blurred drawn wards, and its speed on one core.

.venv-train/bin/python benchmarks/scene_detector.py accuracy FOLDER [--jobs 6]
.venv/bin/python benchmarks/scene_detector.py speed FOLDER/seed-0/encoded.onnx
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, median

import av
import cv2

from evaluation.demo.labelled_scenes import CASES, draw_dataset, drawn_scene
from processing.vision.scene.boxes import LABELS
from processing.vision.scene.dataset import find_clips
from processing.vision.scene.detector import SceneDetector
from processing.vision.scene.evaluation import evaluate
from processing.vision.scene.evaluation_page import evaluation_page
from processing.vision.video.blur import blurred
from processing.vision.video.picture import Picture

KINDS, SEEDS = ("rgb", "encoded"), (0, 1, 2)
FIRST_TEST_SCENE = 50_000
AURA = [sys.executable, "-c", "import sys; from aura_site.cli import main; sys.exit(main())"]


def accuracy(options):
    folder = options.folder
    list(draw_dataset(folder / "wards", range(options.clips), options.seconds))
    list(draw_dataset(folder / "test", range(FIRST_TEST_SCENE, FIRST_TEST_SCENE + options.test_clips)))
    runs = [(kind, seed) for seed in SEEDS for kind in KINDS]

    def train(kind, seed):
        arguments = ["--input", kind, "--seed", seed, "--epochs", options.epochs, "--patience", options.patience]
        arguments += ["--batch", options.batch, "--size", options.size, "--out", folder / f"seed-{seed}"]
        # Runs side by side would otherwise each start a thread for every core.
        threads = {"OMP_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"} if options.jobs > 1 else {}
        command = [*AURA, "scene", "train", folder / "wards", *arguments]
        subprocess.run(list(map(str, command)), check=True, env=os.environ | threads)
        return folder / f"seed-{seed}" / f"{kind}.onnx"

    started = time.perf_counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        models = list(pool.map(train, *zip(*runs, strict=True)))
    print(f"Training took {time.perf_counter() - started:.0f} s.")
    clips = find_clips(folder / "test")
    results = {"all": evaluate(models, clips)}
    (folder / "evaluation.html").write_text(evaluation_page(results["all"]), encoding="utf-8")
    for case in ("all", *CASES):
        if case != "all":
            results[case] = evaluate(models, [clip for clip in clips if clip.video.name.startswith(case)])
        (folder / "results.json").write_text(json.dumps(results))
        for kind in KINDS:
            own = [model for model in results[case]["models"] if model["input"] == kind]
            figures = {label: [model["ap50"][label] for model in own] for label in LABELS}
            figures["mAP@.5"] = [model["map50"] for model in own]
            spreads = (f"{name} {fmean(v):.3f} ({min(v):.3f}-{max(v):.3f})" for name, v in figures.items())
            print(case, kind, *spreads, "best epochs", [model["best_epoch"] for model in own], flush=True)


def speed(options):
    """From a decoded, blurred 640x400 picture to boxes: scaling, encoding, the network and suppression."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    frames = (av.VideoFrame.from_ndarray(pixels, format="rgb24") for pixels in drawn_scene(FIRST_TEST_SCENE).frames())
    pictures = [blurred(Picture(frame.reformat(format="yuv420p"), 0)) for frame in frames]
    rates = []
    for _ in range(7):
        detector, started = SceneDetector(options.model), time.perf_counter()
        for picture in pictures:
            detector.detect(picture)
        rates.append(len(pictures) / (time.perf_counter() - started))
    print(f"{median(rates):.0f} frames a second (median of {len(rates)} passes, {min(rates):.0f} to {max(rates):.0f})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("accuracy")
    command.set_defaults(run=accuracy)
    command.add_argument("folder", type=Path)
    defaults = {"clips": 100, "test-clips": 40, "epochs": 6, "patience": 3, "batch": 16, "size": 128, "jobs": 1}
    command.add_argument("--seconds", type=int, default=4, help="of each training clip")
    for name, default in defaults.items():
        command.add_argument(f"--{name}", type=int, default=default)
    command = commands.add_parser("speed")
    command.set_defaults(run=speed)
    command.add_argument("model", type=Path)
    options = parser.parse_args()
    options.run(options)
