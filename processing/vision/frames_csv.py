"""The per-frame table that `aura analyze` writes and the site offers for download."""

import csv
import math
from typing import IO

import numpy as np

from .track import Sight


def write_frames_csv(readings: np.ndarray, file: IO[str]) -> None:
    """A score that could not be measured is blank, never zero."""

    def numbers(values: np.ndarray) -> list[str]:
        return ["" if math.isnan(value) else f"{value:.4f}" for value in values.tolist()]

    columns = {
        "time": numbers(readings["time"]),
        "observed": (readings["sight"] == Sight.SEEN).astype(int).tolist(),
        "left_hand": numbers(readings["scores"][:, 0]),
        "right_hand": numbers(readings["scores"][:, 1]),
        "velocity": numbers(readings["speed"]),
        "collision": readings["collision"].astype(int).tolist(),
        "agitation": readings["agitation"].astype(int).tolist(),
    }
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
