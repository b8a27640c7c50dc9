"""Puts MediaPipe's models into AURA's wheel, so that nothing is downloaded for them later.

They are taken from MediaPipe 0.10.21, its last release that carries them. That wheel is only unpacked, so it does not
matter which Python and processor it was made for.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RELEASE = "mediapipe==0.10.21 --hash=sha256:956eb1ebc275c629e61b085b2cab89c3a5b9e93bad1bb107348d98dafb5a4bb5"
WHICH_WHEEL = ["--only-binary=:all:", "--python-version=3.12", "--platform=manylinux_2_28_x86_64"]
FILES = [
    "mediapipe-0.10.21.dist-info/LICENSE",
    "mediapipe/modules/face_detection/face_detection_full_range_sparse.tflite",
    "mediapipe/modules/hand_landmark/hand_landmark_full.tflite",
    "mediapipe/modules/pose_detection/pose_detection.tflite",
    "mediapipe/modules/pose_landmark/pose_landmark_full.tflite",
]
INSTALLED_IN = "aura_models"  # where processing/vision/pose/models.py looks


class ModelsHook(BuildHookInterface):
    """Adds FILES to the wheel, and to an editable install too."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Fetches and unpacks the files, and names them to the builder."""
        self._scratch = TemporaryDirectory()
        folder = Path(self._scratch.name)
        with ZipFile(download_wheel(folder)) as wheel:
            added = {wheel.extract(name, folder): f"{INSTALLED_IN}/{Path(name).name}" for name in FILES}
        build_data["force_include"].update(added)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Deletes what was fetched."""
        self._scratch.cleanup()


def download_wheel(folder: Path) -> Path:
    """Fetches the pinned wheel from wherever pip is set to look, and returns its path. pip checks its hash."""
    requirement = folder / "requirement.txt"
    requirement.write_text(RELEASE)
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *WHICH_WHEEL]
    subprocess.run([*command, "--requirement", requirement, "--dest", folder], check=True)
    return next(folder.glob("*.whl"))
