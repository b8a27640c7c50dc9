"""`aura watch`: alarm events from a stream, as JSON lines."""

import argparse
import json
import re
from typing import NoReturn

from processing.vision.live.events import watch
from processing.vision.probe import BadVideo

from .alarm_options import add_alarm_options


class DiscreetParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse quotes arguments that it does not expect, and a camera's address holds its password."""
        super().error(re.sub(r"\S*(://|@).*", "(address hidden)", message))


def main(arguments: list[str]) -> int:
    parser = DiscreetParser(prog="aura watch", description="Print alarm events from a stream, as JSON lines.")
    parser.add_argument("source", metavar="SOURCE", help="an rtsp(s):// or http(s):// address, or a video file")
    add_alarm_options(parser)
    options = parser.parse_args(arguments)
    try:
        for event in watch(options.source, options.profile, options.bed):
            print(json.dumps(event), flush=True)
    except BadVideo as refusal:
        parser.exit(1, f"aura watch: {refusal}\n")
    return 0
