"""Writing and reading the arrays of a NumPy archive in pieces, so that none has to be in memory whole."""

from collections.abc import Iterable, Iterator
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy


def write_whole(archive: ZipFile, name: str, value: object) -> None:
    """Writes a small array, or anything that NumPy makes one of."""
    with archive.open(f"{name}.npy", "w") as file:
        npy.write_array(file, np.asarray(value), allow_pickle=False)


def write_pieces(archive: ZipFile, name: str, pieces: Iterable[np.ndarray], *, dtype: np.dtype, length: int) -> None:
    """Writes one array of `length` rows in all. `dtype` is that of a row, with its shape."""
    header = {"descr": npy.dtype_to_descr(dtype.base), "fortran_order": False, "shape": (length, *dtype.shape)}
    with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
        npy.write_array_header_1_0(file, header)
        for piece in pieces:
            file.write(np.ascontiguousarray(piece).tobytes())


def read_pieces(archive: ZipFile, name: str, *, rows: int) -> Iterator[np.ndarray]:
    """Yields an array in pieces of this many rows."""
    with archive.open(f"{name}.npy") as file:
        npy.read_magic(file)
        shape, _, base = npy.read_array_header_1_0(file)
        dtype = np.dtype((base, shape[1:]))
        while piece := file.read(rows * dtype.itemsize):
            yield np.frombuffer(piece, dtype)
