"""The default rules: distances in body sizes, speeds in body sizes per second, all in the image plane."""

import math

import numpy as np

from ..pose.landmarks import ANKLES, ELBOWS, HIPS, INDEX_FINGERS, KNEES, LANDMARK_COUNT, NOSE, SHOULDERS, WRISTS
from ..pose.track import OBSERVATION
from .latch import Latch
from .profiles import StableProfile
from .readings import new_readings

HEAD_AND_TRUNK = [NOSE, *SHOULDERS, *HIPS]
JOINTS = [*HEAD_AND_TRUNK, *ELBOWS, *WRISTS, *KNEES, *ANKLES]


class StableRules:
    """Collision from a hand's aura in a guarded zone, and agitation from the speed of the fastest joint."""

    def __init__(self, profile: StableProfile, source_size: tuple[int, int]) -> None:
        self.events = profile.events
        self.zone_names = [zone.name for zone in profile.zones]
        self._profile = profile
        self._source_size = np.array(source_size, np.float32)
        self._anchor_weights = np.zeros((len(profile.zones), LANDMARK_COUNT), np.float32)
        for weights, zone in zip(self._anchor_weights, profile.zones, strict=True):
            weights[list(zone.anchors)] = np.array(list(zone.anchors.values())) / sum(zone.anchors.values())
        self._collision = Latch(persistence=profile.persistence, hold=profile.hold)
        self._agitation = Latch(persistence=profile.agitation_persistence, hold=profile.hold)
        self._recent = np.zeros(0, OBSERVATION)  # the samples that the next speed window reaches back to
        self._last = new_readings(np.zeros(1, OBSERVATION), self.events, zones=len(profile.zones))
        self._at_risk = [(-math.inf, 0.0)] * 2  # for each hand: when it was last seen at risk, and its score

    def read(self, observations: np.ndarray) -> np.ndarray:
        """Returns one reading for each next observation. A frame that was not sampled repeats the last that was."""
        sampled = observations["sampled"]
        known = self._last
        if sampled.any():
            known = np.concatenate([known, self._read_samples(observations[sampled])])
        self._last = known[-1:]
        readings = known[np.cumsum(sampled)]
        readings["time"] = observations["time"]
        return readings

    def _read_samples(self, samples: np.ndarray) -> np.ndarray:
        profile = self._profile
        readings = new_readings(samples, self.events, zones=len(profile.zones))
        self._score_hands(samples, readings)
        readings["speed"] = self._speeds(samples)
        times = samples["time"].tolist()
        at_risk = (readings["scores"] > profile.score_threshold).any(axis=1)
        fast = readings["speed"] > profile.speed_threshold
        readings["collision"] = list(map(self._collision.update, times, at_risk.tolist()))
        readings["agitation"] = list(map(self._agitation.update, times, fast.tolist()))
        return readings

    def _score_hands(self, samples: np.ndarray, readings: np.ndarray) -> None:
        profile, zones, hands = self._profile, readings["zones"], readings["hands"]
        pixels = samples["points"][..., :2] * self._source_size
        body_size = samples["body_size"][:, None] * self._source_size[0]
        zones[..., :2] = np.einsum("zl,nlc->nzc", self._anchor_weights, pixels)
        zones[..., 2] = body_size * [zone.radius for zone in profile.zones]
        hands[..., :2], hands[..., 2] = pixels[:, INDEX_FINGERS], body_size * profile.hand_radius
        distance = np.linalg.norm(hands[:, :, None, :2] - zones[:, None, :, :2], axis=-1)
        overlap = np.maximum(0, 1 - distance / (hands[:, :, None, 2] + zones[:, None, :, 2]))
        readings["scores"], readings["nearest_zone"] = overlap.max(axis=-1), overlap.argmax(axis=-1)

        visible = samples["points"][:, WRISTS, 3] >= profile.min_visibility
        hands[~visible] = np.nan
        for side in range(2):
            columns = samples["time"].tolist(), readings["scores"][:, side].tolist(), visible[:, side].tolist()
            readings["scores"][:, side] = [self._standing_score(side, *row) for row in zip(*columns, strict=True)]

    def _standing_score(self, side: int, time: float, score: float, visible: bool) -> float:
        """A hand that vanished in a zone keeps its score while it is still guessed to be there, and a while longer."""
        at_risk = score > self._profile.score_threshold
        if visible:
            self._at_risk[side] = (time if at_risk else -math.inf, score)
            return score
        since, last_score = self._at_risk[side]
        if time - since > self._profile.hidden_hand_hold:
            return math.nan
        if at_risk:
            self._at_risk[side] = (time, last_score)
        return last_score

    def _speeds(self, samples: np.ndarray) -> np.ndarray:
        """The fastest joint's net displacement over the window, counting only steps that the pixels confirmed."""
        profile = self._profile
        known = np.concatenate([self._recent, samples])
        times = known["time"]
        self._recent = known[max(0, np.searchsorted(times, times[-1] - profile.speed_window) - 1) :]

        joints = known["points"][:, JOINTS]
        visible = joints[..., 3] >= profile.min_visibility
        counted = known["moved"][1:, JOINTS] & visible[1:] & visible[:-1]
        steps = np.where(counted[..., None], np.diff(joints[..., :2] * self._source_size, axis=0), 0)
        # In whole thousandths of a pixel, so that the sums are exact however the track is cut into batches.
        path = np.concatenate([np.zeros((1, len(JOINTS), 2)), np.rint(steps * 1000).cumsum(axis=0, dtype=float)])

        now = np.arange(len(known) - len(samples), len(known))
        since = np.maximum(times[now] - profile.speed_window, times[0])
        after = np.minimum(np.searchsorted(times, since, side="right"), now)
        before = np.maximum(after - 1, 0)
        part = (since - times[before]) / np.maximum(times[after] - times[before], 1e-9)
        travelled = path[now] - path[before] - part[:, None, None] * (path[after] - path[before])
        pixels = np.linalg.norm(travelled, axis=-1) / 1000
        pixels[:, : len(HEAD_AND_TRUNK)] *= profile.trunk_weight
        return pixels.max(axis=1) / (samples["body_size"] * self._source_size[0]) / profile.speed_window
