"""Where the pose models are. They are MediaPipe's, and hatch_build.py puts them into AURA's wheel."""

import os
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from processing.formats.hashing import file_hash


class BadPoseModel(Exception):
    """The file that AURA_PAPER_POSE_MODEL names cannot be used. The message is for the user."""


def bundled(name: str) -> Path:
    """The path of a model file that was installed with AURA."""
    return Path(str(distribution("aura-icu").locate_file(f"aura_models/{name}")))


@cache
def full_landmark_model() -> Path:
    """The path of the middle one of MediaPipe's three landmark models, which it calls "full"."""
    return bundled("pose_landmark_full.tflite")


def paper_landmark_model() -> Path:
    """The landmark model for the paper's method: the file that AURA_PAPER_POSE_MODEL names, or else the full one.

    The paper used the heavy model, which MediaPipe's wheel lacks.
    """
    named = os.environ.get("AURA_PAPER_POSE_MODEL")
    return Path(named).resolve() if named else full_landmark_model()


@cache
def model_hash(path: Path) -> str:
    """The SHA-256 of a model file, computed once in a process."""
    return file_hash(path)
