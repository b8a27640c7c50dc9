"""Where the pose models are. They come inside MediaPipe's wheel; nothing is downloaded."""

import os
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from processing.formats.hashing import file_hash


def bundled(name: str) -> Path:
    return Path(str(distribution("mediapipe").locate_file(f"mediapipe/modules/{name}")))


def full_landmark_model() -> Path:
    return bundled("pose_landmark/pose_landmark_full.tflite")


def paper_landmark_model() -> Path:
    """The paper used the heavy model, which the wheel lacks, so it is taken only from a file that the user names."""
    named = os.environ.get("AURA_PAPER_POSE_MODEL")
    return Path(named).resolve() if named else full_landmark_model()


@cache
def model_hash(path: Path) -> str:
    return file_hash(path)
