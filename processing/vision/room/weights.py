"""The general object detector's weights, which are too large to ship: where they come from, and where they are kept."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ...formats.hashing import file_hash

REPOSITORY = "facebook/detr-resnet-50"  # Apache-2.0
REVISION = "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
SHA256 = "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81"
SIZE_BYTES = 166_587_896
OWN_NAME, PUBLISHED_NAME = "detr-resnet-50.safetensors", "model.safetensors"
ADDRESS = f"https://huggingface.co/{REPOSITORY}/resolve/{REVISION}/{PUBLISHED_NAME}"
HOW_TO_GET = f"Run `aura fetch-model`, or put {ADDRESS} into a folder and name that in AURA_MODEL_DIR."


def model_folder() -> Path:
    """Where the weights are looked for, and where a download goes."""
    # Path.expanduser would raise for a user without a home.
    return Path(os.path.expanduser(os.environ.get("AURA_MODEL_DIR") or "~/.cache/aura"))  # noqa: PTH111


def weights_file() -> Path | None:
    """The weights on this machine, or None if they are missing or are not the pinned file. It never connects out."""
    return next(filter(_is_pinned_file, _places()), None)


def why_missing() -> str:
    """A sentence on what the model folder holds in place of the weights."""
    for path in _places():
        if os.path.lexists(path):
            return f"{path} is unreadable, cut off or another file, so it is not used."
    return f"The detector's weights are not in {model_folder()}."


def _places() -> list[Path]:
    return [model_folder() / name for name in (OWN_NAME, PUBLISHED_NAME)]


def _is_pinned_file(path: Path) -> bool:
    try:
        found = path.stat()
        if found.st_size != SIZE_BYTES or not os.access(path, os.R_OK):
            return False
        return _has_hash(path, SHA256, f"{found.st_ino} {found.st_mtime_ns} {found.st_ctime_ns}")
    except OSError:
        return False


@lru_cache(maxsize=8)
def _has_hash(path: Path, sha256: str, state: str) -> bool:
    """Whether the file has this hash. `state` changes whenever the file does.

    Hashing takes up to half a second, so a match is noted beside the file for other processes, if the folder allows.
    """
    note, checked = path.with_name(f".{path.name}.checked"), f"{sha256} {state}".encode()
    with suppress(OSError):
        if note.read_bytes() == checked:
            return True
    if file_hash(path) != sha256:
        return False
    with suppress(OSError):
        note.write_bytes(checked)
    return True
