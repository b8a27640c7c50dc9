"""The general object detector's weights, which are too large to ship: where they come from, and where they are kept."""

import os
from pathlib import Path

REPOSITORY = "facebook/detr-resnet-50"  # Apache-2.0
REVISION = "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
SHA256 = "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81"


def weights_file() -> Path | None:
    """The weights on this machine, or None if they have not been fetched. It never connects out."""
    folder = Path(os.environ.get("AURA_MODEL_DIR") or Path.home() / ".cache/aura")
    path = folder / "detr-resnet-50.safetensors"
    return path if path.exists() else None
