"""`aura scene`: the bed, staff, devices and patient detector, with no server or database."""

import argparse
import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from evaluation.demo.labelled_scenes import SECONDS, draw_dataset
from processing.vision.parallel import across_cores
from processing.vision.scene.care import write_intervals_csv
from processing.vision.scene.dataset import find_clips, split_clips
from processing.vision.scene.evaluation import evaluate
from processing.vision.scene.evaluation_page import evaluation_page
from processing.vision.scene.examples import input_size, store_clip
from processing.vision.scene.first_labels import LABEL_FILES, write_labels
from processing.vision.scene.footage import detect_video
from processing.vision.scene.labels import BadLabels
from processing.vision.scene.model_file import BadModel, Input
from processing.vision.scene.schedule import Recipe
from processing.vision.video.probe import BadVideo

NO_TRAINER = (
    "training needs PyTorch and Ultralytics (AGPL-3.0), which are not installed here ({}). "
    "Run `make train-env`, then `.venv-train/bin/aura scene train`."
)
DATA_HELP = "videos, each beside NAME.xml, NAME.zip or a folder NAME of labels; a subfolder is one patient"
say = partial(print, flush=True)


def main(arguments: list[str]) -> int:
    """Runs `draw`, `train`, `evaluate` or `detect`.

    Exits with 1 for bad labels, a bad model or a bad video, and with 2 if the system refuses a file operation.
    """
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except (BadLabels, BadModel, BadVideo) as error:
        parser.exit(1, f"aura scene: {error}\n")
    except OSError as error:
        parser.exit(2, f"aura scene: {error}\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aura scene", description="Find the bed, staff, devices and patient.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None], purpose: str) -> Callable[..., object]:
        """Adds a subcommand with the shared options, and returns its `add_argument`."""
        subparser = commands.add_parser(name, help=purpose, description=f"{purpose}.")
        subparser.set_defaults(run=run)
        add = subparser.add_argument
        add("--out", required=True, type=Path, metavar="DIR", help="gets the results")
        if name != "draw":
            add("--blur", action="store_true", help="the video is sharp: apply the privacy blur first")
        return add

    add = command("draw", _draw, "Make labelled, blurred clips of drawn wards, to try the other commands on")
    add("--clips", type=_whole(1), default=60, help="how many (default: %(default)s)")
    add("--seconds", type=_whole(1, 3600), default=int(SECONDS), help="of each clip (default: %(default)s)")
    add("--seed", type=_whole(0), default=0, help="of the first clip; the others count up (default: %(default)s)")

    add = command("train", _train, "Train the encoded detector and the plain RGB one")
    add("data", type=Path, metavar="DATA", help=DATA_HELP)
    add("--input", choices=("encoded", "rgb", "both"), default="both", help="which to train (default: %(default)s)")
    add("--weights", type=Path, metavar="FILE", help="an Ultralytics .pt file that you trust (default: from scratch)")
    add("--scale", choices=("n", "s", "m"), default=Recipe.scale, help="of YOLOv5, from scratch (default: %(default)s)")
    add("--size", type=_whole(64, 2048), default=320, help="the input's longer side in pixels (default: %(default)s)")
    add("--epochs", type=_whole(1), default=Recipe.epochs, help="at most (default: %(default)s)")
    add("--patience", type=_whole(1), default=Recipe.patience, help="epochs with no gain (default: %(default)s)")
    add("--batch", type=_whole(2), default=Recipe.batch, help="samples a step (default: %(default)s)")
    add("--seed", type=_whole(0), default=Recipe.seed, help="of the weights and the order (default: %(default)s)")
    add("--split-seed", type=_whole(0), default=0, help="of the split (default: %(default)s)")
    add("--device", choices=("cpu", "cuda"), help="default: a GPU if there is one")

    add = command("evaluate", _evaluate, "Compare models on the clips that they have not seen")
    add("data", type=Path, metavar="DATA", help=DATA_HELP)
    add("models", type=Path, nargs="+", metavar="MODEL", help="an .onnx file from `aura scene train`")

    add = command("detect", _detect, "Find boxes, visits and minutes of care in a video")
    add("video", type=Path, metavar="VIDEO")
    add("--model", required=True, type=Path, metavar="FILE", help="an .onnx file from `aura scene train`")
    add("--labels", nargs="+", default=[], choices=LABEL_FILES, help="export for correction")
    add("--overlay", action="store_true", help="also write overlay.mp4, with the boxes drawn")
    return parser


def _whole(least: int, most: int = 10**9) -> Callable[[str], int]:
    """An argparse type for a whole number from `least` to `most`."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return parse


def _draw(options: argparse.Namespace) -> None:
    for video in draw_dataset(options.out, range(options.seed, options.seed + options.clips), options.seconds):
        say(video)


def _train(options: argparse.Namespace) -> None:
    split = split_clips(find_clips(options.data), options.split_seed)
    try:
        from processing.vision.scene.training import train
    except ImportError as error:
        raise BadModel(NO_TRAINER.format(error)) from error
    recipe = Recipe(options.epochs, options.patience, options.batch, options.scale, options.seed, options.device)
    kinds: tuple[Input, ...] = ("encoded", "rgb") if options.input == "both" else (options.input,)
    size = input_size(split.train[0], options.size)
    count = len(split.train)
    say(f"Clips: {count} to train on, {len(split.validation)} to validate on, {len(split.test)} kept for the test.")
    options.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="samples-", dir=options.out) as scratch:
        calls = [(clip, Path(scratch), size, options.blur) for clip in split.train + split.validation]
        stored = list(across_cores(store_clip, calls))
        for kind in kinds:
            path = options.out / f"{kind}.onnx"
            made = train(
                stored[:count], stored[count:], path, kind=kind, recipe=recipe, weights=options.weights, report=say
            )
            say(f"{path}: the best was epoch {made.best_epoch} of {made.epochs}.")


def _evaluate(options: argparse.Namespace) -> None:
    evaluation = evaluate(options.models, find_clips(options.data), blur=options.blur)
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "evaluation.json").write_text(json.dumps(evaluation, indent=1))
    (options.out / "evaluation.html").write_text(evaluation_page(evaluation), encoding="utf-8")
    for model in evaluation["models"]:
        classes = ", ".join(f"{label} {value:.3f}" for label, value in model["ap50"].items() if value is not None)
        say(f"{model['model']}: mAP@.5 {model['map50']:.3f} ({classes}), best epoch {model['best_epoch']}")


def _detect(options: argparse.Namespace) -> None:
    out: Path = options.out
    overlay = out / "overlay.mp4" if options.overlay else None
    if overlay and overlay.resolve() == options.video.resolve():
        raise BadVideo("The overlay would overwrite the video. Name another folder with --out.")
    out.mkdir(parents=True, exist_ok=True)
    found = detect_video(options.video, options.model, blur=options.blur, overlay=overlay)
    result = found.as_json()
    (out / "scene.json").write_text(json.dumps(result))
    with (out / "staff_intervals.csv").open("w", newline="") as table:
        write_intervals_csv(result["care"]["visits"], table)
    for form in options.labels:
        with (out / LABEL_FILES[form]).open("wb") as file:
            write_labels(found.frames, file, form, size=found.size, frame_count=found.frame_count)
    care = result["care"]
    say(f"{options.video}: visits {len(care['visits'])}, minutes of care {care['care_minutes']:.2f}")
