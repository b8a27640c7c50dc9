"""The published rules (Seo et al., arXiv:2511.12241), timed by the video and not by the wall clock."""

import math
from collections import deque

import numpy as np

from ..pose.landmarks import (
    EARS,
    INDEX_FINGERS,
    INNER_EYES,
    LANDMARK_COUNT,
    MOUTH_CORNERS,
    NOSE,
    PINKIES,
    THUMBS,
    WRISTS,
    span,
)
from ..pose.track import Sight
from .events import AGITATION, COLLISION
from .profiles import PaperProfile
from .readings import new_readings


class PaperRules:
    """Collision from the overlap of auras in pixels, and agitation from the mean displacement in each frame."""

    def __init__(self, profile: PaperProfile, source_size: tuple[int, int]) -> None:
        self.events = profile.events
        self.zone_names = ["mouth"]
        self._profile = profile
        self._source_size = np.array(source_size, np.float32)
        self._previous = np.full((1, LANDMARK_COUNT, 4), np.nan, np.float32)
        self._window: deque[float] = deque(maxlen=profile.window)
        self._agitated = False
        self._risk_count = 0
        self._risk_since = 0.0
        self._confirmed_at = -math.inf

    def read(self, observations: np.ndarray) -> np.ndarray:
        """Returns one reading for each of the video's next observations."""
        readings = new_readings(observations, self.events, zones=1)
        points = observations["points"]
        is_face_hidden = ~(points[:, NOSE, 3] >= self._profile.min_visibility)
        readings["sight"][is_face_hidden & (readings["sight"] == Sight.SEEN)] = Sight.FACE_HIDDEN
        if COLLISION in self.events:
            self._score_hands(points, readings)
            at_risk = (readings["scores"] > self._profile.score_threshold).any(axis=1)
            readings["collision"] = list(map(self._persists, readings["time"].tolist(), at_risk.tolist(), strict=True))
        if AGITATION in self.events:
            movement = [self._agitation(displacement) for displacement in self._displacements(points)]
            readings["speed"] = [peak for peak, _ in movement]
            readings["agitation"] = [is_agitated for _, is_agitated in movement]
        return readings

    def _score_hands(self, points: np.ndarray, readings: np.ndarray) -> None:
        profile = self._profile
        pixels = points[..., :2] * self._source_size
        mouth, hands = readings["zones"], readings["hands"]
        mouth[..., :2], hands[..., :2] = pixels[:, [NOSE]], pixels[:, INDEX_FINGERS]
        if profile.radii == "fixed":
            mouth[..., 2], hands[..., 2] = profile.mouth_radius, profile.hand_radius
        else:
            head_size = np.maximum(span(pixels, *EARS), 2 * span(pixels, INNER_EYES, MOUTH_CORNERS).max(axis=1))
            hand_size = np.maximum(span(pixels, PINKIES, THUMBS), span(pixels, WRISTS, INDEX_FINGERS)).max(axis=1)
            mouth[..., 2] = profile.relative_scale * head_size[:, None]
            hands[..., 2] = profile.relative_scale * hand_size[:, None]
        hidden = ~(points[..., 3] >= profile.min_visibility)
        mouth[hidden[:, [NOSE]]] = hands[hidden[:, INDEX_FINGERS]] = np.nan

        reach = hands[..., 2] + mouth[..., 2]
        overlap = np.maximum(0, 1 - span(pixels, INDEX_FINGERS, [NOSE]) / reach)
        proximity = np.maximum(0, 1 - span(points[..., :3], INDEX_FINGERS, [NOSE]) / profile.distance_threshold)
        readings["scores"] = profile.overlap_weight * overlap + profile.proximity_weight * proximity

    def _persists(self, time: float, at_risk: bool) -> bool:
        """Whether the collision alarm is on. Each safe frame takes back one frame of risk."""
        if at_risk:
            if self._risk_count == 0:
                self._risk_since = time
            self._risk_count += 1
            if round(time - self._risk_since, 4) >= self._profile.persistence:
                self._confirmed_at = time
        elif self._risk_count:
            self._risk_count -= 1
        return round(time - self._confirmed_at, 4) <= self._profile.hold

    def _displacements(self, points: np.ndarray) -> list[float]:
        """Each frame's mean 3D displacement over its valid keypoints, or NaN when too few are valid."""
        profile = self._profile
        before = np.concatenate([self._previous, points[:-1]])
        self._previous = points[-1:].copy()
        moved = np.linalg.norm(points[..., :3] - before[..., :3], axis=-1)
        visible = np.minimum(points[..., 3], before[..., 3]) >= profile.min_visibility
        valid = visible & (moved <= profile.max_displacement)
        count = valid.sum(axis=1)
        mean = np.where(valid, moved, 0).sum(axis=1) / np.maximum(count, 1)
        return np.where(count >= profile.min_valid_share * LANDMARK_COUNT, mean, np.nan).tolist()

    def _agitation(self, displacement: float) -> tuple[float, bool]:
        """The peak displacement in the window, and whether the alarm is on. NaN leaves the alarm as it was."""
        if math.isnan(displacement):
            return math.nan, self._agitated
        self._window.append(displacement)
        limit = self._profile.speed_threshold
        peak, cumulative = max(self._window), sum(self._window)
        mean = cumulative / len(self._window)
        self._agitated = mean > limit or peak > limit or cumulative > limit * self._profile.window
        return peak, self._agitated
