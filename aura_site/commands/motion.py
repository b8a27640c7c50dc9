"""`aura motion`: the stretches of a recording with movement."""

import argparse
import json
from pathlib import Path

from processing.vision.video.motion import MOST_PADDING_SECONDS, PADDING_SECONDS, as_clips, clip_name, cut, find_motion
from processing.vision.video.probe import BadVideo


def main(arguments: list[str]) -> int:
    """Prints the stretches, and with `--out` writes each as a clip. Exits with 1 if it cannot read or write."""
    parser = argparse.ArgumentParser(prog="aura motion", description="Find the stretches with movement.")
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write each stretch there as a clip, not blurred")
    parser.add_argument(
        "--padding", type=float, default=PADDING_SECONDS, metavar="SECONDS", help="on each side (default: 10)"
    )
    options = parser.parse_args(arguments)
    if not 0 <= options.padding <= MOST_PADDING_SECONDS:
        parser.error(f"--padding must be from 0 to {MOST_PADDING_SECONDS:g}")
    try:
        segments = find_motion(options.video, padding=options.padding, threads=0)
        if options.out:
            clips = {clip: options.out / clip_name(options.video.name, clip.start) for clip in as_clips(segments)}
            for _ in cut(options.video, clips, threads=0):
                pass  # Each step writes a clip.
    except (BadVideo, OSError) as error:
        parser.exit(1, f"{options.video}: {error}\n")
    if options.json:
        print(json.dumps({"segments": [segment._asdict() for segment in segments]}))
    else:
        print("\n".join(f"{start:.1f} to {end:.1f} s" for start, end in segments) or "No movement.")
    return 0
