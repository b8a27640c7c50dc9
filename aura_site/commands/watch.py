"""`aura watch`: alarm events from a stream, as JSON lines."""

import argparse
import json
import os
import re
from pathlib import Path
from typing import NoReturn

from processing.vision.live.changes import watch
from processing.vision.live.feed import Trust
from processing.vision.pose.models import BadPoseModel
from processing.vision.provenance import uses_tracker
from processing.vision.video.probe import BadVideo

from .alarm_options import add_alarm_options
from .fetch_model import fetch_on_first_use


class DiscreetParser(argparse.ArgumentParser):
    """A parser whose errors hide addresses: argparse quotes unexpected arguments, and a camera's holds its password."""

    def error(self, message: str) -> NoReturn:
        """Prints the message up to any address in it, and exits with 2."""
        super().error(re.sub(r"\S*(://|@).*", "(address hidden)", message))


def main(arguments: list[str]) -> int:
    """Prints each event until the source ends or the user stops it. Exits with 1 if the source is refused."""
    parser = DiscreetParser(prog="aura watch", description="Print alarm events from a stream, as JSON lines.")
    parser.add_argument(
        "source",
        metavar="SOURCE",
        nargs="?",
        default=os.environ.get("AURA_WATCH_SOURCE"),
        help="an rtsp(s):// or http(s):// address, or a video file (default: AURA_WATCH_SOURCE)",
    )
    certificates = parser.add_mutually_exclusive_group()
    certificates.add_argument("--ca-file", type=Path, metavar="FILE", help="the camera's certificate, or its issuer's")
    certificates.add_argument("--any-certificate", action="store_true", help="do not check who answers")
    add_alarm_options(parser)
    options = parser.parse_args(arguments)
    if not options.source:
        parser.error("give a SOURCE, or set AURA_WATCH_SOURCE")
    if options.ca_file and not options.ca_file.is_file():
        parser.error("--ca-file names no file")
    if uses_tracker(options.profile):
        fetch_on_first_use()
    trust = Trust(options.ca_file, options.any_certificate)
    try:
        for event in watch(options.source, options.profile, options.bed, trust):
            print(json.dumps(event), flush=True)
    except (BadVideo, BadPoseModel) as refusal:
        parser.exit(1, f"aura watch: {refusal}\n")
    return 0
