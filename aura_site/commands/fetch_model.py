"""`aura fetch-model`, and the same download for the commands that need the detector's weights."""

import argparse
import os
import sys
from pathlib import Path

from processing.vision.room import weights
from processing.vision.room.download import NotFetched, failed_lately, fetch_weights

# Seconds for which a download may hang. Whoever asked for something else is kept waiting less.
PATIENCE_ASKED, PATIENCE_UNASKED = 120, 8
PROGRESS_STEPS = 10


def main(arguments: list[str]) -> int:
    """Fetches the weights unless they are there, and prints their path. Exits with 1 if they cannot be had."""
    parser = argparse.ArgumentParser(
        prog="aura fetch-model",
        description=f"Download the weights of {weights.REPOSITORY} into AURA_MODEL_DIR, or else ~/.cache/aura.",
    )
    parser.parse_args(arguments)
    try:
        print(weights.weights_file() or _fetch(PATIENCE_ASKED))
    except NotFetched as failure:
        other_way = f"Put {weights.ADDRESS} into a folder yourself, and name that in AURA_MODEL_DIR."
        parser.exit(1, f"aura fetch-model: {failure}. {other_way}\n")
    return 0


def fetch_on_first_use() -> None:
    """Fetches the weights if they are missing, or says on standard error that analysis goes on without them.

    It does not try if AURA_MODEL_DOWNLOAD is 0, or if a download failed a short while ago.
    """
    if weights.weights_file():
        return
    if os.environ.get("AURA_MODEL_DOWNLOAD", "") in ("", "1") and not failed_lately():
        try:
            _fetch(PATIENCE_UNASKED)
        except NotFetched as failure:
            _tell(f"The download failed: {failure}.")
        else:
            return
    _tell(f"{weights.why_missing()} Analysis goes on, but may miss the bed and staff. {weights.HOW_TO_GET}")


def _fetch(patience: float) -> Path:
    megabytes = weights.SIZE_BYTES / 1e6
    steps_shown = 0

    def show(received: int) -> None:
        nonlocal steps_shown
        steps = PROGRESS_STEPS * received // weights.SIZE_BYTES
        if steps > steps_shown:
            steps_shown = steps
            _tell(f"  {received / 1e6:.0f} of {megabytes:.0f} MB")

    _tell(f"Fetching the detector's weights ({megabytes:.0f} MB, once) into {weights.model_folder()}")
    return fetch_weights(patience=patience, on_progress=show)


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)  # Standard output holds the results of `aura analyze` and `aura watch`.
