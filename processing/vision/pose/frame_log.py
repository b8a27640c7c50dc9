"""A row for each frame of a video, in 13 bytes of memory a frame."""

from array import array
from collections.abc import Iterator

import numpy as np

from .spool import Spool

EACH_FRAME = ("time", "sampled")  # the fields that are kept for every frame
BATCH = 4096  # rows that are in memory at once


class FrameLog:
    """Keeps the other fields only of frames in which they change, and those in a Spool.

    Like an array, it gives a field by its name, and frames by a slice or an index. What it gives is a copy.
    """

    def __init__(self, dtype: np.dtype) -> None:
        self.dtype = dtype
        self._times, self._sampled = array("d"), array("B")
        self._row_numbers = array("I")  # for each frame, its row among the changes
        self._changes = Spool(dtype)
        # Rows are compared as bytes, which is quick, and makes NaN equal to itself.
        self._time_at, self._sampled_at = (dtype.fields[name][1] for name in EACH_FRAME)  # type: ignore[index]
        self._last_change = bytearray()

    def __len__(self) -> int:
        return len(self._times)

    def append(self, row: np.ndarray) -> None:
        """Adds the next frame."""
        rest = bytearray(row.tobytes())
        time = slice(self._time_at, self._time_at + self._times.itemsize)
        self._times.frombytes(rest[time])
        self._sampled.append(rest[self._sampled_at])
        rest[time], rest[self._sampled_at] = bytes(self._times.itemsize), 0
        if rest != self._last_change:
            self._last_change = rest
            self._changes.add(bytes(rest))
        self._row_numbers.append(len(self._changes) - 1)

    def extend(self, rows: np.ndarray) -> None:
        """Adds the next frames."""
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH].copy()
            self._times.frombytes(batch["time"].tobytes())
            self._sampled.frombytes(batch["sampled"].tobytes())
            batch["time"] = batch["sampled"] = 0
            as_bytes = batch.view(np.uint8).reshape(len(batch), -1)
            is_first_new = as_bytes[0].tobytes() != self._last_change
            is_change = np.concatenate([[is_first_new], (as_bytes[1:] != as_bytes[:-1]).any(axis=1)])
            self._row_numbers.frombytes((len(self._changes) - 1 + is_change.cumsum()).astype("I").tobytes())
            self._changes.add(batch.compress(is_change).tobytes())
            self._last_change = bytearray(as_bytes[-1].tobytes())

    def __getitem__(self, key: str | slice | int) -> np.ndarray:
        if isinstance(key, str):
            return self._field(key)
        if not isinstance(key, slice):
            index = range(len(self))[key]
            return self[index : index + 1][0]
        numbers = np.array(self._row_numbers[key], np.intp)
        if not len(numbers):
            return np.zeros(0, self.dtype)
        first, last = int(numbers.min()), int(numbers.max())
        rows = self._changes.read(first, last + 1).take(numbers - first)
        rows["time"], rows["sampled"] = self._times[key], self._sampled[key]
        return rows

    def _field(self, name: str) -> np.ndarray:
        if name in EACH_FRAME:
            return np.array(self._times if name == "time" else self._sampled, self.dtype[name])
        column = np.empty(len(self), self.dtype[name])
        for start, batch in zip(range(0, len(self), BATCH), self.batches(), strict=True):
            column[start : start + BATCH] = batch[name]
        return column

    def batches(self) -> Iterator[np.ndarray]:
        """All frames in order, a few thousand at a time."""
        return (self[start : start + BATCH] for start in range(0, len(self), BATCH))

    def changes(self) -> Iterator[np.ndarray]:
        """The frames that differ from the one before, a few thousand at a time, with zeros in EACH_FRAME."""
        return (self._changes.read(start, start + BATCH) for start in range(0, len(self._changes), BATCH))

    def is_change(self) -> np.ndarray:
        """For each frame, whether it is one of the `changes`."""
        return np.diff(np.array(self._row_numbers, np.intp), prepend=-1) > 0

    def restore(
        self, *, times: np.ndarray, sampled: np.ndarray, is_change: np.ndarray, changes: Iterator[np.ndarray]
    ) -> None:
        """Fills an empty log from what another gave."""
        self._times.frombytes(times.tobytes())
        self._sampled.frombytes(sampled.tobytes())
        self._row_numbers.frombytes((is_change.cumsum() - 1).astype("I").tobytes())
        for batch in changes:
            self._changes.add(batch.tobytes())
