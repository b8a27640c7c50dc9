"""The default rules: distances in body sizes, speeds in body sizes per second, all in the image plane."""

import numpy as np

from ..pose.landmarks import INDEX_FINGERS, VISIBILITY, WRISTS
from ..pose.track import blank_observations
from .events import AGITATION, BED_EXIT, COLLISION
from .hidden_hand import HiddenHand
from .latch import Latch
from .profiles import StableProfile
from .readings import new_readings
from .speedometer import Speedometer


class StableRules:
    """Collision from a hand's aura in a zone, agitation from the fastest joint, and bed exit from where she is."""

    def __init__(self, profile: StableProfile, source_size: tuple[int, int]) -> None:
        self.events = profile.events
        self.zone_names = [zone.name for zone in profile.zones]
        self._profile = profile
        self._source_size = np.array(source_size, np.float32)
        self._hands = [HiddenHand(threshold=profile.score_threshold, hold=profile.hidden_hand_hold) for _ in WRISTS]
        self._speedometer = Speedometer(profile, source_size)
        self._collision = Latch(persistence=profile.persistence, hold=profile.hold)
        self._agitation = Latch(persistence=profile.agitation_persistence, hold=profile.hold)
        self._bed_exit = Latch(persistence=profile.exit_persistence, hold=profile.hold)
        self._last = new_readings(blank_observations(1), self.events, zones=len(profile.zones))

    def read(self, observations: np.ndarray) -> np.ndarray:
        """Returns one reading for each next observation. A frame that was not sampled repeats the last that was."""
        sampled = observations["sampled"]
        if count := np.count_nonzero(sampled):
            samples = observations if count == len(observations) else observations.compress(sampled)
            known = np.empty(1 + count, self._last.dtype)
            known[:1], known[1:] = self._last, self._read_samples(samples)
            self._last = known[-1:]
            readings = known.take(sampled.cumsum())
        else:
            readings = self._last.repeat(len(observations))
        readings["time"] = observations["time"]
        return readings

    def _read_samples(self, samples: np.ndarray) -> np.ndarray:
        profile = self._profile
        readings = new_readings(samples, self.events, zones=len(profile.zones))
        times = samples["time"].copy()  # Side by side they are quicker to go through.
        if COLLISION in self.events:
            self._score_hands(times, samples, readings)
            at_risk = np.fmax(*readings["scores"].T) > profile.score_threshold
            readings["collision"] = self._collision.update(times, at_risk)
        if AGITATION in self.events:
            readings["speed"] = self._speedometer.speeds(samples)
            readings["agitation"] = self._agitation.update(times, readings["speed"] > profile.speed_threshold)
        if BED_EXIT in self.events:
            off_bed = readings["off_bed"] = samples["off_bed"].copy()
            readings["bed_exit"] = self._bed_exit.update(times, off_bed > profile.exit_threshold, np.isnan(off_bed))
        return readings

    def _score_hands(self, times: np.ndarray, samples: np.ndarray, readings: np.ndarray) -> None:
        points = samples["points"].T  # Time goes last here, along which NumPy is fastest.
        zones, hands = self._auras(points, samples["body_size"] * self._source_size[0])
        x, y = hands[:2, None] - zones[:2, :, None]
        overlap = np.maximum(0, 1 - np.sqrt(x * x + y * y) / (hands[2] + zones[2, :, None]))  # by zone, hand and time
        if len(overlap) > 1:
            readings["nearest_zone"] = overlap.argmax(axis=0).T
        scores, visible = overlap.max(axis=0), points[VISIBILITY, WRISTS] >= self._profile.min_visibility
        for side, hand in enumerate(self._hands):
            readings["scores"][:, side] = hand.standing_scores(times, scores[side], visible[side])
        readings["zones"], readings["hands"] = zones.T, np.where(visible, hands, np.nan).T

    def _auras(self, points: np.ndarray, body_size: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The zones and the hands in pixels, each as x, y and radius, by circle and by time."""
        profile, size = self._profile, self._source_size[:, None]
        zones = np.zeros((3, len(profile.zones), len(body_size)), np.float32)
        for index, zone in enumerate(profile.zones):
            total = sum(zone.anchors.values())
            for landmark, weight in sorted(zone.anchors.items()):
                zones[:2, index] += points[:2, landmark] * size * np.float32(weight / total)
            zones[2, index] = body_size.astype(float) * zone.radius
        hands = np.empty((3, len(INDEX_FINGERS), len(body_size)), np.float32)
        hands[:2], hands[2] = points[:2, INDEX_FINGERS] * size[..., None], body_size * profile.hand_radius
        return zones, hands
