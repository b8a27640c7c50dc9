"""Rows that are too many to keep in memory."""

import os
import weakref
from tempfile import SpooledTemporaryFile
from threading import Lock

import numpy as np

MOST_IN_MEMORY = 2**21  # bytes, which hold three minutes of a busy video's samples


class Spool:
    """A growing array, which moves to a temporary file once it is large. The file has no name, and goes with it."""

    def __init__(self, dtype: np.dtype) -> None:
        self._dtype = dtype
        self._count = 0
        self._file = SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115
        self._lock = Lock()  # Threads that read share the file's position.
        weakref.finalize(self, self._file.close)

    def __len__(self) -> int:
        return self._count

    def add(self, rows: bytes) -> None:
        """Appends whole rows."""
        with self._lock:
            self._file.seek(0, os.SEEK_END)
            self._file.write(rows)
            self._count += len(rows) // self._dtype.itemsize

    def read(self, start: int, stop: int) -> np.ndarray:
        """The rows from `start` up to `stop` or the end, as an array that cannot be written to."""
        with self._lock:
            self._file.seek(start * self._dtype.itemsize)
            return np.frombuffer(self._file.read((stop - start) * self._dtype.itemsize), self._dtype)
