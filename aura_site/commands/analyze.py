"""`aura analyze`: the workers' pipeline, with no server or database."""

import argparse
import sys
from pathlib import Path
from typing import Any

from processing.vision.batch import analyze_batch
from processing.vision.probe import BadVideo
from processing.vision.profiles import DEFAULT_METHOD, METHODS, BadProfile, load_profile
from processing.vision.rules.readings import ALARMS


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="aura analyze", description="Find collision and agitation alarms in videos.")
    parser.add_argument("videos", nargs="+", type=Path, metavar="VIDEO")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="gets one folder of results a video")
    parser.add_argument("--profile", default=DEFAULT_METHOD, metavar="|".join([*METHODS, "FILE"]))
    parser.add_argument("--no-overlay", action="store_true", help="write no overlay.mp4, which is much faster")
    options = parser.parse_args(arguments)
    failed = False
    try:
        profile = load_profile(options.profile)
        for path, outcome in analyze_batch(options.videos, options.out, profile, overlay=not options.no_overlay):
            if isinstance(outcome, BadVideo):
                failed = True
                print(f"{path}: {outcome}", file=sys.stderr)
            else:
                print(f"{path}: {', '.join(_verdict(alarm, outcome[alarm]) for alarm in ALARMS)}", flush=True)
    except (BadProfile, OSError) as error:
        parser.exit(2, f"aura analyze: {error}\n")
    return int(failed)


def _verdict(alarm: str, found: dict[str, Any]) -> str:
    if found["episodes"]:
        return f"{alarm} alarm at {found['episodes'][0]['start']:.2f} s"
    return f"{alarm} {found['verdict']}" + (f" ({found['reason']})" if "reason" in found else "")
