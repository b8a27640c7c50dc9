"""How fast the patient's fastest joint moves."""

import numpy as np

from ..pose.landmarks import ANKLES, ELBOWS, HIPS, KNEES, NOSE, SHOULDERS, VISIBILITY, WRISTS
from ..pose.track import Sight
from .profiles import StableProfile

HEAD_AND_TRUNK = [NOSE, *SHOULDERS, *HIPS]
JOINTS = np.array([*HEAD_AND_TRUNK, *ELBOWS, *WRISTS, *KNEES, *ANKLES])
# Paths are in whole thousandths of a pixel, so that their sums are exact however a track is cut into batches.
PARTS_A_PIXEL = 1000


class Speedometer:
    """The fastest joint's net displacement over a window, counting only steps that the pixels confirmed.

    Its arrays have time as their last axis, along which NumPy is several times as fast as across x and y.
    """

    def __init__(self, profile: StableProfile, source_size: tuple[int, int]) -> None:
        self._profile = profile
        self._source_size = np.array(source_size, np.float32)
        self._weights = np.ones((len(JOINTS), 1))
        self._weights[: len(HEAD_AND_TRUNK)] = profile.trunk_weight
        self._last = np.full((4, len(JOINTS), 1), np.nan, np.float32)  # the joints in the last sample
        # The samples that the next window reaches back to, and each joint's step in x and y before each of them.
        self._times = np.zeros(0)
        self._steps = np.zeros((2, len(JOINTS), 0), np.float32)

    def speeds(self, samples: np.ndarray) -> np.ndarray:
        """Takes the next samples, and returns each one's speed in body sizes a second. It is NaN without a pose."""
        window = self._profile.speed_window
        times = np.concatenate([self._times, samples["time"]])
        steps = np.concatenate([self._steps, self._steps_before(samples)], axis=-1)
        kept = max(0, times.searchsorted(times[-1] - window) - 1)
        self._times, self._steps = times[kept:], steps[..., kept:]
        body_size = np.where(samples["sight"] == Sight.SEEN, samples["body_size"] * self._source_size[0], np.nan)
        return self._furthest(times, steps, len(samples)) / body_size / window

    def _steps_before(self, samples: np.ndarray) -> np.ndarray:
        earlier = self._last
        self._last = samples["points"][-1, JOINTS].T[..., None]
        moved = samples["moved"].T[JOINTS]
        if not moved.any():
            return np.zeros((2, *moved.shape), np.float32)
        joints = np.concatenate([earlier, samples["points"].T[:, JOINTS]], axis=-1)
        visible = joints[VISIBILITY] >= self._profile.min_visibility
        pixels = joints[:2] * self._source_size[:, None, None]
        steps = np.rint((pixels[..., 1:] - pixels[..., :-1]) * PARTS_A_PIXEL)
        return np.where(moved & visible[:, 1:] & visible[:, :-1], steps, 0)

    def _furthest(self, times: np.ndarray, steps: np.ndarray, count: int) -> np.ndarray:
        """For each of the last `count` samples, the most weighted pixels that any joint covered in its window."""
        moving = steps.any(axis=(0, 2))
        if not moving.any():
            return np.zeros(count)
        path = steps[:, moving].cumsum(axis=-1, dtype=float)
        since = np.maximum(times[-count:] - self._profile.speed_window, times[0])
        after = np.minimum(times.searchsorted(since, side="right"), np.arange(len(times) - count, len(times)))
        before = np.maximum(after - 1, 0)
        part = (since - times[before]) / np.maximum(times[after] - times[before], 1e-9)
        start = path.take(before, axis=-1)
        x, y = path[..., -count:] - start - part * (path.take(after, axis=-1) - start)
        return (np.sqrt(x * x + y * y) / PARTS_A_PIXEL * self._weights[moving]).max(axis=0)
