"""Fetching the detector's weights, once. Nothing else in AURA connects out unless it is configured to."""

import hashlib
import os
import selectors
import subprocess
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from . import transfer, weights

LEAST_BYTES = 2**19  # that must arrive within each stretch of patience. Less is a connection that hangs.
PAUSE_SECONDS = 3600  # after a failure, in which `failed_lately` holds
CHUNK_BYTES = 2**20
LOCK, PARTIAL, FAILURE = ".download.lock", ".download.partial", ".download.failed"


class NotFetched(Exception):
    """The weights could not be fetched. The message gives the reason, as part of a sentence."""


def source_address() -> str:
    """Where the weights are fetched from: AURA_MODEL_URL, or else the pinned revision on the hub."""
    return os.environ.get("AURA_MODEL_URL") or weights.ADDRESS


def failed_lately() -> bool:
    """Whether a download into the model folder failed within the last PAUSE_SECONDS."""
    try:
        return abs(time.time() - (weights.model_folder() / FAILURE).stat().st_mtime) < PAUSE_SECONDS
    except OSError:
        return False


def fetch_weights(*, patience: float, on_progress: Callable[[int], None]) -> Path:
    """Returns the weights, after downloading them if they are not there. Raises NotFetched.

    It gives up when next to nothing has come for `patience` seconds. `on_progress` gets the bytes so far. Of several
    processes one downloads, and the others follow its progress and share its outcome.
    """
    if found := weights.weights_file():
        return found
    folder = weights.model_folder()
    lock = FileLock(folder / LOCK)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        has_waited = _take_turn(lock, folder / PARTIAL, patience, on_progress)
        if found := weights.weights_file():
            return found
        if has_waited and failed_lately():
            raise NotFetched("another process has just tried, and failed")
        _download_or_note_failure(folder, patience, on_progress)
    except OSError as error:
        raise NotFetched(f"{folder} cannot be written ({error.strerror})") from error
    finally:
        lock.release()
    return folder / weights.OWN_NAME


def _take_turn(lock: FileLock, partial: Path, patience: float, on_progress: Callable[[int], None]) -> bool:
    """Takes the lock, and returns whether another process had it. It waits only while that one's download grows."""
    received, grew_at = 0, time.monotonic()
    has_waited = False
    while time.monotonic() - grew_at < 2 * patience:
        with suppress(Timeout):
            lock.acquire(timeout=0)
            return has_waited
        has_waited = True
        time.sleep(0.1)
        with suppress(FileNotFoundError):
            if (size := partial.stat().st_size) != received:
                received, grew_at = size, time.monotonic()
                on_progress(received)
    raise NotFetched("another process is fetching them, and gets nowhere")


def _download_or_note_failure(folder: Path, patience: float, on_progress: Callable[[int], None]) -> None:
    (folder / FAILURE).unlink(missing_ok=True)
    try:
        _download(folder / PARTIAL, patience, on_progress)
        (folder / PARTIAL).replace(folder / weights.OWN_NAME)
    except NotFetched, OSError:
        (folder / FAILURE).touch()
        raise
    finally:
        (folder / PARTIAL).unlink(missing_ok=True)


def _download(path: Path, patience: float, on_progress: Callable[[int], None]) -> None:
    """Writes the weights to `path`. Raises NotFetched if anything else arrives."""
    digest = hashlib.sha256()
    with path.open("wb") as file, closing(_chunks(source_address(), patience)) as chunks:
        for chunk in chunks:
            file.write(chunk)
            digest.update(chunk)
            if file.tell() > weights.SIZE_BYTES:
                break
            on_progress(file.tell())
        if digest.hexdigest() != weights.SHA256:
            raise NotFetched("what arrived is cut off, or is not the pinned file")
        file.flush()
        os.fsync(file.fileno())


def _chunks(address: str, patience: float) -> Generator[bytes]:
    """Yields the address's content as it arrives. Raises NotFetched if the transfer fails or hangs."""
    command = [sys.executable, "-I", transfer.__file__, address]
    with (
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child,
        selectors.DefaultSelector() as selector,
    ):
        assert child.stdout and child.stderr
        selector.register(child.stdout, selectors.EVENT_READ)
        owed, deadline = LEAST_BYTES, time.monotonic() + patience
        try:
            while (left := deadline - time.monotonic()) > 0 and selector.select(left):
                if not (chunk := os.read(child.stdout.fileno(), CHUNK_BYTES)):
                    reason = child.stderr.read().decode(errors="replace").strip()
                    if child.wait():
                        raise NotFetched(reason or "the transfer was stopped")
                    return
                yield chunk
                owed -= len(chunk)
                if owed <= 0:
                    owed, deadline = LEAST_BYTES, time.monotonic() + patience
            raise NotFetched(f"next to nothing arrived for {patience:g} s")
        finally:
            child.kill()
