"""Tracks of a room whose boxes are known, and an estimator that gives them."""

import numpy as np

from processing.vision.pose.estimator import PoseEstimator
from processing.vision.pose.track import Sight, Track, blank_observations

BED, PATIENT = (0.25, 0.2, 0.65, 0.95), (0.3, 0.25, 0.6, 0.8)
SIZE, RATE = (640, 360), 25


def observation_at(time, *, visit=(1, 2.5), bed=BED):
    """A patient in bed, and during `visit` a nurse who walks in from the right at an even pace."""
    seen = blank_observations()
    seen["time"], seen["sight"], seen["sampled"] = time, Sight.NO_POSE, True
    seen["body_size"] = 0.1
    seen["bed_box"], seen["patient_box"] = bed, PATIENT
    if visit[0] <= time < visit[1]:
        left = 0.8 - 0.15 * (time - visit[0]) / (visit[1] - visit[0])
        seen["staff"] = True
        seen["staff_boxes"][0] = left, 0.1, left + 0.15, 0.9
    return seen


def room_observations(seconds=4, **options):
    return np.stack([observation_at(frame / RATE, **options) for frame in range(seconds * RATE)])


def track_of(observations):
    return Track(observations, SIZE, len(observations) / RATE)


class ScriptedPose(PoseEstimator):
    """Sees that room in any video, with the drawn bed if there is one."""

    def __init__(self, model_sha256, bed):
        self.model_sha256, self._bed = model_sha256, bed or BED

    def observe(self, picture):
        return observation_at(picture.time, bed=self._bed)

    def close(self):
        pass
