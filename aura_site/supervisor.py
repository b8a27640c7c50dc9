"""Child processes that are restarted when they die and that never outlive their parent."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from celery.platforms import set_pdeathsig

GRACE_SECONDS = 3
GUNICORN = ["gunicorn", "--config", "python:aura_site.gunicorn_settings"]


class Child:
    """`python -m ARGUMENTS`, started at once in a process group of its own.

    `name` is for messages, `stop_with` is the signal that asks it to stop, and it inherits the file descriptors in
    `keep_open`.
    """

    def __init__(self, name: str, arguments: Sequence[str], *, stop_with: int, keep_open: Sequence[int] = ()) -> None:
        self._name = name
        self._arguments = arguments
        self._stop_with = stop_with
        self._keep_open = keep_open
        self._process = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", *self._arguments],  # -P: the working directory cannot shadow a package
            stdin=subprocess.DEVNULL,
            pass_fds=self._keep_open,
            process_group=0,  # Not a session: Linux shares the CPU evenly among those, whatever their niceness.
            preexec_fn=lambda: set_pdeathsig("SIGKILL"),
        )

    def revive(self) -> None:
        """If the process has ended, says so, kills what is left of its group and starts it again."""
        if self._process.poll() is not None:
            print(f"The {self._name} ended with status {self._process.returncode}; starting it again.", file=sys.stderr)
            self._signal_group(signal.SIGKILL)
            self._process = self._start()

    def ask_to_stop(self) -> None:
        """Sends the group its signal to stop, and does not wait."""
        self._signal_group(self._stop_with)

    def end_by(self, deadline: float) -> None:
        """Waits for the process until `deadline`, a time of `time.monotonic`, and then kills its group."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        self._signal_group(signal.SIGKILL)
        self._process.wait()

    def _signal_group(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, number)


def stop_all(children: Sequence[Child]) -> None:
    """Asks all the children to stop, and kills those that still run after GRACE_SECONDS."""
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        child.end_by(deadline)
