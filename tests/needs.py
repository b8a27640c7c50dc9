"""What a test may need beyond the locked packages. Without it the test is skipped, by name; in CI it fails."""

import os
import shutil
from pathlib import Path

import pytest

from processing.vision.room.weights import weights_file

SHARED = Path(__file__).resolve().parents[2] / "shared"
# Debian keeps servers outside a user's PATH, and `.ci/run` puts conda-forge's in `.ci/tools`.
_FOLDERS = [
    Path(__file__).resolve().parents[1] / ".ci/tools/bin",
    "/usr/sbin",
    *Path("/usr/lib/postgresql").glob("*/bin"),
]
SEARCH_PATH = os.pathsep.join([os.environ["PATH"], *map(str, _FOLDERS)])


def program(*names):
    if found := next(filter(None, (shutil.which(name, path=SEARCH_PATH) for name in names)), None):
        return found
    return _go_without(names[0])


def shared(name):
    if not (SHARED / name).exists():
        _go_without(f"../shared/{name}")
    return SHARED / name


def weights():
    return weights_file() or _go_without("the detector's weights (`aura fetch-model`)")


def _go_without(need):
    stop = pytest.fail if os.environ.get("AURA_TEST_NO_SKIPS") else pytest.skip
    stop(f"{_current_test()} needs {need}")


def _current_test():
    return os.environ.get("PYTEST_CURRENT_TEST", "").split("::")[-1].split(" ")[0]
