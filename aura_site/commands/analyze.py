"""`aura analyze`: the workers' pipeline, with no server or database."""

import argparse
import sys
from pathlib import Path
from typing import Any

from processing.vision.batch import analyze_batch
from processing.vision.pose.models import BadPoseModel
from processing.vision.provenance import uses_tracker
from processing.vision.scene.first_labels import LABEL_FILES
from processing.vision.video.probe import BadVideo

from .alarm_options import add_alarm_options
from .fetch_model import fetch_on_first_use


def main(arguments: list[str]) -> int:
    """Analyses each video and prints its verdicts.

    A bad video is named and the rest go on; the status is then 1. It exits with 2 if the system refuses a file
    operation, or the pose model is unusable.
    """
    parser = argparse.ArgumentParser(prog="aura analyze", description="Find alarms in videos.")
    parser.add_argument("videos", nargs="+", type=Path, metavar="VIDEO")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="gets one folder of results a video")
    add_alarm_options(parser)
    parser.add_argument("--no-overlay", action="store_true", help="write no overlay.mp4, which is much faster")
    parser.add_argument(
        "--labels",
        action="append",
        default=[],
        choices=LABEL_FILES,
        help="also write the boxes of the bed, patient and staff, as first labels for `aura scene train`",
    )
    options = parser.parse_args(arguments)
    if uses_tracker(options.profile):
        fetch_on_first_use()
    elif options.labels:
        parser.error(f"--labels needs boxes, which the {options.profile.method} method does not find")
    failed = False
    try:
        batch = analyze_batch(
            options.videos,
            options.out,
            options.profile,
            overlay=not options.no_overlay,
            bed=options.bed,
            labels=options.labels,
        )
        for path, outcome in batch:
            if isinstance(outcome, BadVideo):
                failed = True
                print(f"{path}: {outcome}", file=sys.stderr)
            else:
                verdicts = [_verdict(event.key, outcome[event.key]) for event in options.profile.events]
                print(f"{path}: {', '.join(verdicts)}", flush=True)
                if options.labels and not outcome["scene"]["found"]:
                    print(f"{path}: No bed and no one was found, so the labels are empty.", file=sys.stderr)
    except (OSError, BadPoseModel) as error:
        parser.exit(2, f"aura analyze: {error}\n")
    return int(failed)


def _verdict(alarm: str, found: dict[str, Any]) -> str:
    """One alarm's result in words, such as "collision alarm at 4.00 s"."""
    if found["episodes"]:
        return f"{alarm} alarm at {found['episodes'][0]['start']:.2f} s"
    if "reason" in found:
        return f"{alarm} {found['verdict']} ({found['reason']})"
    return f"{alarm} {found['verdict']}"
