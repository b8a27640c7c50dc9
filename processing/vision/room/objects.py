"""Finding people and beds with a general object detector, also from behind, half hidden or blurred."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..pose.box import Box
from ..pose.crops import Pyramid
from ..pose.runtime import Network
from ..tuning import TUNING
from .detr import STRIDE, DetrGraph, positions
from .weights import weights_file

# The columns and rows of cells that a picture is fitted to. Each further shape would cost up to 40 MB.
GRIDS = ((16, 9), (14, 10), (9, 16))
PERSON, COUCH, BED = 1, 63, 65  # COCO's class numbers. A bed is often taken for a couch.
EDGE_ERROR = 0.02  # of the picture's long side, by which a box may stop short of the picture's edge
MEAN, DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)  # of ImageNet's RGB


class Guess(NamedTuple):
    """One thing that the detector saw, with its score from 0 to 1."""

    score: float
    box: Box

    @property
    def is_sure(self) -> bool:
        """Whether it needs no pose to confirm it."""
        return self.score >= TUNING.sure_score


@dataclass(frozen=True)
class Objects:
    """What one look found, the surest first. The detector often spreads one bed over several guesses."""

    people: list[Guess]
    beds: list[Guess]


@cache
def _network(weights: Path) -> Network:
    return Network(DetrGraph(weights).model())


def object_network() -> Network | None:
    """The detector, compiled once in a process, or None if its weights are missing."""
    weights = weights_file()
    return _network(weights) if weights else None


def uncut(picture: Box) -> Box:
    """The part of the picture in which a detected box is whole. One that passes it is cut off by the picture."""
    return picture.padded(-EDGE_ERROR * picture.length)


def find_objects(network: Network, pyramid: Pyramid, area: Box, *, mirrored: bool) -> Objects:
    """The people and beds in an area of the picture, which the detector may be shown `mirrored`."""
    columns, rows = min(GRIDS, key=lambda grid: abs(math.log(grid[0] / grid[1] * area.height / area.width)))
    image = (pyramid.cut(area, (columns * STRIDE, rows * STRIDE)) - MEAN) / DEVIATION
    if mirrored:
        image = image[:, ::-1]
    classes, shapes = network(np.ascontiguousarray(image.transpose(2, 0, 1)), positions(rows, columns))
    centres, sizes = shapes[:, :2], shapes[:, 2:]
    if mirrored:
        centres[:, 0] = 1 - centres[:, 0]
    corners = np.stack([centres - sizes / 2, centres + sizes / 2], axis=1) * (area.width, area.height) + area[:2]
    boxes = [Box(*edges).within(area) for edges in corners.reshape(-1, 4).tolist()]

    def guesses(scores: np.ndarray, least: float) -> list[Guess]:
        likely = np.flatnonzero(scores >= least)
        return sorted((Guess(float(scores[index]), boxes[index]) for index in likely), reverse=True)

    return Objects(
        guesses(classes[:, PERSON], TUNING.least_score),
        guesses(classes[:, BED] + classes[:, COUCH], TUNING.least_bed_score),
    )
