"""One frame that is looked at, in the forms that the tracker's parts need."""

from functools import cached_property

import cv2
import numpy as np

from ..pose.box import Box
from ..pose.change import Thumbnail
from ..pose.crops import Pyramid
from ..tuning import TUNING

THINNEST = np.ones((3, 3), np.uint8)  # Thinner changes are monitor traces, tubes and a trembling camera.


class View:
    """A frame at `time`, for the networks as a `pyramid`, and for comparing as a `thumbnail` and a `coarse` one."""

    def __init__(self, time: float, pyramid: Pyramid, thumbnail: Thumbnail) -> None:
        self.time = time
        self.pyramid = pyramid
        self.thumbnail = thumbnail

    @cached_property
    def coarse(self) -> Thumbnail:
        """A thumbnail that is just fine enough to show whole people."""
        return self.thumbnail.halved()

    def is_at_edge(self, box: Box) -> bool:
        """Whether a box touches the picture's edge."""
        return box.share_in(self.pyramid.box.padded(-1 / self.coarse.scale)) < 1

    def changed_share(self, earlier: Thumbnail, box: Box, apart_from: list[Box] | None = None) -> float:
        """The share of a box that has changed since an `earlier` coarse thumbnail, not counting other boxes."""
        changed = self._changed(earlier, apart_from or [])[box.window(self.coarse.scale)]
        return float(changed.mean()) if changed.size else 0

    def largest_change(self, earlier: Thumbnail, apart_from: list[Box]) -> tuple[float, Box]:
        """The largest solid patch that has changed outside the boxes: its share of the picture, and its own box."""
        solid = cv2.morphologyEx(self._changed(earlier, apart_from).view(np.uint8), cv2.MORPH_OPEN, THINNEST)
        if not solid.any():
            return 0, self.pyramid.box
        # Clothes that match the room break a person into pieces.
        joined = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, THINNEST, iterations=4)
        _, _, patches, _ = cv2.connectedComponentsWithStats(joined)
        left, top, width, height, area = max(patches[1:].tolist(), key=lambda patch: patch[cv2.CC_STAT_AREA])
        return area / solid.size, Box(*(edge / self.coarse.scale for edge in (left, top, left + width, top + height)))

    def _changed(self, earlier: Thumbnail, apart_from: list[Box]) -> np.ndarray:
        changed = self.coarse.changed(earlier, times=TUNING.shadow_margin)
        for box in apart_from:
            changed[box.window(self.coarse.scale)] = False
        return changed
