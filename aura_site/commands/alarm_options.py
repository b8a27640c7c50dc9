"""The options that `aura analyze` and `aura watch` share."""

import argparse

from processing.vision.alarms.profiles import DEFAULT_METHOD, PROFILE_CLASSES, BadProfile, Profile, load_profile
from processing.vision.pose.bed_region import BedRegion


def add_alarm_options(parser: argparse.ArgumentParser) -> None:
    """Adds `--profile` and `--bed`, which parse to a Profile and a BedRegion."""
    parser.add_argument(
        "--profile", type=_profile, default=DEFAULT_METHOD, metavar="|".join([*PROFILE_CLASSES, "FILE"])
    )
    parser.add_argument("--bed", type=_bed, metavar="LEFT,TOP,RIGHT,BOTTOM", help="where the bed is, each from 0 to 1")


def _profile(text: str) -> Profile:
    try:
        return load_profile(text)
    except BadProfile as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _bed(text: str) -> BedRegion:
    try:
        return BedRegion.checked([float(edge) for edge in text.split(",")])
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
