"""`aura blur`: the privacy blur."""

import argparse
from pathlib import Path

import cv2

from processing.vision.video.blur import STRONGEST, WEAKEST, blurred, strength_for
from processing.vision.video.faces import largest_face
from processing.vision.video.motion import open_recording
from processing.vision.video.probe import BadVideo
from processing.vision.video.writer import VideoWriter, whole_file


def main(arguments: list[str]) -> int:
    """Writes a blurred copy of the video. Exits with 1 if the video cannot be read or the copy cannot be written."""
    parser = argparse.ArgumentParser(prog="aura blur", description="Blur a video, and drop its sound and metadata.")
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help="an MP4 file")
    parser.add_argument("--strength", type=float, help="1 is boxblur=6:1 at 640 pixels; default: by the largest face")
    options = parser.parse_args(arguments)
    if options.strength is not None and not WEAKEST <= options.strength <= STRONGEST:
        parser.error(f"--strength must be from {WEAKEST:g} to {STRONGEST:g}")
    if options.out.resolve() == options.video.resolve():
        parser.error("--out would overwrite the video")
    cv2.setNumThreads(0)  # The codecs already use every core.
    try:
        strength = options.strength or strength_for(largest_face(options.video, threads=0))
        with (
            open_recording(options.video, threads=0) as reader,
            whole_file(options.out) as partial,
            VideoWriter(partial, size=reader.size, rate=reader.rate, threads=0) as writer,
        ):
            for picture in reader:
                writer.write(blurred(picture, strength))
    except (BadVideo, OSError) as error:
        parser.exit(1, f"{options.video}: {error}\n")
    print(f"Blurred at strength {strength:g}. Watch it before you share it.")
    return 0
