"""Where the room differs from how it looks without visitors. These are the places to look for one."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from .change import Thumbnail
from .crops import Region

THINNEST = 3  # pixels of the halved thumbnail; thinner changes are monitor traces, tubes and a trembling camera
LEAST_AREA = 0.004  # of the picture
SHADOW_MARGIN = 1.5  # times the usual tolerance
MOVING_SHARE = 0.05  # of an intrusion, which must have changed since the last sample for it to be moving
ADAPT_SECONDS = 4  # about how long a lasting change takes to become part of the room
NEW_VIEW_SHARE = 0.5  # of the picture; when more differs, the camera or the lamps have moved


@dataclass(frozen=True)
class Intrusion:
    """A patch of the picture that has changed and belongs to no known person."""

    around: Region
    area: float  # in the picture's square pixels
    is_entering: bool  # it moves, touches the picture's edge, and did not spread there from the patient


class EmptyRoom:
    """A slowly adapting picture of the room without visitors, against which each sample is compared."""

    def __init__(self) -> None:
        self._room: Thumbnail | None = None
        self._last: Thumbnail | None = None
        self._time = 0.0
        self._piece: np.ndarray | None = None  # the last sample's intrusion
        self._began_at_patient = False

    def intrusion(
        self, time: float, thumbnail: Thumbnail, *, patient: np.ndarray, visitors: np.ndarray
    ) -> Intrusion | None:
        """The largest change outside the masks of the people who are known, or None.

        Also adapts the room to this sample.
        """
        room = self._room or thumbnail
        last = self._last or thumbnail
        self._last = thumbnail
        different = thumbnail.changed(room, times=SHADOW_MARGIN)
        is_new_view = different.mean() > NEW_VIEW_SHARE
        rate = 1.0 if is_new_view else min(1.0, (time - self._time) / ADAPT_SECONDS)
        weights = np.where(visitors, 0, np.where(patient, 1, rate)).astype(np.float32)
        self._room = replace(thumbnail, planes=room.planes + weights * (thumbnail.planes - room.planes))
        self._time = time

        last_piece = self._piece
        self._piece = None
        unexplained = different & ~patient & ~visitors
        if is_new_view or unexplained.mean() < LEAST_AREA:
            return None
        solid = cv2.morphologyEx(unexplained.view(np.uint8), cv2.MORPH_OPEN, np.ones((THINNEST, THINNEST), np.uint8))
        # Clothes that match the room break a person into pieces.
        joined = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones((3 * THINNEST, 3 * THINNEST), np.uint8))
        _, labels, pieces, _ = cv2.connectedComponentsWithStats(joined)
        areas = pieces[1:, cv2.CC_STAT_AREA]  # The first piece is the background.
        if areas.max(initial=0) < LEAST_AREA * solid.size:
            return None
        largest = 1 + areas.argmax()
        left, top, width, height, area = pieces[largest].tolist()
        self._piece = piece = labels == largest
        side = max(1.5 * width, 1.5 * height, 0.35 * max(solid.shape))
        around = Region(
            (left + width / 2) / thumbnail.scale, (top + height / 2) / thumbnail.scale, side / thumbnail.scale
        )
        is_at_edge = 0 in (left, top, solid.shape[1] - left - width, solid.shape[0] - top - height)
        # The patient's shadow and bedding start to change beside the patient. A visitor starts at the edge.
        if last_piece is None or not (piece & last_piece).any():
            beside_patient = cv2.dilate(patient.view(np.uint8), np.ones((THINNEST, THINNEST), np.uint8))
            self._began_at_patient = not is_at_edge and bool(beside_patient[piece].any())
        box = np.s_[top : top + height, left : left + width]
        moving = np.count_nonzero(thumbnail.changed(last, box, times=SHADOW_MARGIN) & solid[box].view(bool))
        is_entering = is_at_edge and not self._began_at_patient and moving > MOVING_SHARE * area
        return Intrusion(around, area / thumbnail.scale**2, is_entering)
