"""Telling at a glance that a frame shows nothing new, which keeps a quiet room nearly as cheap as its decoding."""

import cv2
import numpy as np

from ..pose.box import Box
from ..tuning import TUNING
from .view import View


class Stillness:
    """Compares frames with the last `view` that was looked at properly."""

    def __init__(self, view: View, patient: Box | None) -> None:
        coarse = view.coarse
        self._time = view.time
        self._tolerance = (coarse.tolerance[0] / coarse.gain).clip(0, 255).astype(np.uint8)
        self._patient = patient.window(coarse.scale) if patient else np.s_[:0]
        self._glance = self._glance_at(view.pyramid.planes[0])

    def lasts(self, time: float, luma: np.ndarray) -> bool:
        """Whether this frame may be skipped. Change away from the patient, as on a monitor, can wait a moment."""
        waited = time - self._time
        if waited >= TUNING.missing_seconds:
            return False
        changed = cv2.absdiff(self._glance_at(luma), self._glance) > self._tolerance
        if changed[self._patient].any():
            return False
        return waited < TUNING.lost_seconds or bool(
            np.count_nonzero(changed) < changed.size * TUNING.intrusion_share / 4
        )

    def _glance_at(self, luma: np.ndarray) -> np.ndarray:
        """The brightness at the size of a coarse thumbnail, from sixteen pixels each rather than from all."""
        height, width = self._tolerance.shape
        sampled = cv2.resize(luma, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)
