"""The folder that holds a site's database, videos and generated secret."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()  # A wheel carries templates/ and static/ inside the package.


def data_folder() -> Path:
    """Returns the data folder, which it makes if need be, for its owner alone.

    It is AURA_DATA_DIR; or else `data/` in a checkout, and `~/.local/share/aura` when installed.
    """
    default = PACKAGE.parent / "data" if IN_CHECKOUT else Path.home() / ".local/share/aura"
    folder = Path(os.environ.get("AURA_DATA_DIR") or default).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in ("media", "scratch"):
        (folder / name).mkdir(mode=0o700, exist_ok=True)
    return folder


def stored_secret(folder: Path) -> str:
    """Returns the secret key that is kept in the folder. The first process to ask makes it."""
    file = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()
