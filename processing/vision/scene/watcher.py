"""Runs the scene detector alongside the pose pass."""

from typing import Any

import numpy as np

from ..pose.estimator import PoseEstimator
from ..video.blur import blurred
from ..video.picture import Picture
from .boxes import SceneBox
from .care import care_summary
from .detector import SceneDetector

STILL = 0.005  # of the picture's width; boxes that moved less are not stored again


class SceneWatcher:
    """Collects one video's boxes and staff visits, and tells the pose estimator where the patient is."""

    def __init__(self, detector: SceneDetector, pose: PoseEstimator, *, is_blurred: bool) -> None:
        self._detector, self._pose, self._is_blurred = detector, pose, is_blurred
        self._times: list[float] = []
        self._staff: list[bool] = []
        self._samples: list[dict[str, Any]] = []
        self._stored: list[SceneBox] | None = None
        self._size = (0, 0)
        self._frames = 0

    def see(self, picture: Picture) -> None:
        """Takes the video's next picture, and runs the detector on it if a sample is due."""
        self._frames += 1
        if self._times and picture.time - self._times[-1] < self._detector.sample_seconds - 1e-3:
            return
        self._size = picture.frame.width, picture.frame.height
        boxes = self._detector.detect(picture if self._is_blurred else blurred(picture))  # It was trained on blur.
        self._times.append(picture.time)
        self._staff.append(any(box.label == "staff" for box in boxes))
        self._pose.hint = next((box.corners for box in boxes if box.label == "patient"), None)
        boxes = sorted(boxes, key=lambda box: (box.label, box.corners[:, 0].mean()))
        if not self._is_as_stored(boxes):
            self._stored = boxes
            self._samples.append(
                {"time": picture.time, "frame": self._frames - 1, "boxes": [box.as_json() for box in boxes]}
            )

    def _is_as_stored(self, boxes: list[SceneBox]) -> bool:
        if self._stored is None or [box.label for box in boxes] != [box.label for box in self._stored]:
            return False
        moves = (np.abs(box.corners - old.corners).max() for box, old in zip(boxes, self._stored, strict=True))
        return all(move < STILL * self._size[0] for move in moves)

    def summary(self, duration: float) -> dict[str, Any]:
        """The staff visits and minutes of care, as `care_summary` gives them."""
        return care_summary(self._times, self._staff, duration)

    def boxes_over_time(self) -> dict[str, Any]:
        """The samples in which the boxes changed, ready for JSON. Each holds until the next."""
        return {"size": self._size, "frame_count": self._frames, "samples": self._samples}
