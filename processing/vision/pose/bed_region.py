"""The part of the picture that a researcher has marked as the patient's bed."""

from collections.abc import Sequence
from typing import NamedTuple

NARROWEST = 0.05  # of the picture's width or height


class BedRegion(NamedTuple):
    """The bed's rectangle, in shares of the upright picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def checked(cls, edges: Sequence[float]) -> BedRegion:
        """The region with these four edges. Raises ValueError if they are outside the picture or too close together."""
        if len(edges) != 4 or not all(0 <= edge <= 1 for edge in edges):
            raise ValueError("A bed region is four numbers from 0 to 1: left, top, right and bottom.")
        region = cls(*edges)
        if round(min(region.right - region.left, region.bottom - region.top), 6) < NARROWEST:
            raise ValueError(f"A bed region must span at least {NARROWEST:.0%} of the picture each way.")
        return region
