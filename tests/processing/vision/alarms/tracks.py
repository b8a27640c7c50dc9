"""Made-up observations, for tests of the rules that need no video."""

import numpy as np

from processing.vision.alarms.profiles import StableProfile
from processing.vision.methods import rescore
from processing.vision.pose.landmarks import FACE, HIPS, INDEX_FINGERS, SHOULDERS, WRISTS
from processing.vision.pose.track import Sight, Track, blank_observations

BODY = 0.1  # of the picture's width
MOUTH = (0.5, 0.2)
SIZE = (1000, 1000)


def lying(seconds=8, rate=12.5):
    track = blank_observations(round(seconds * rate))
    track["time"], track["sampled"], track["body_size"] = np.arange(len(track)) / rate, True, BODY
    track["points"], track["off_bed"] = (0.5, 0.6, 0, 1), 0
    track["points"][:, FACE, :2] = MOUTH
    track["points"][:, SHOULDERS, :2] = [(0.55, 0.26), (0.45, 0.26)]
    track["points"][:, HIPS, :2] = [(0.53, 0.41), (0.47, 0.41)]
    return track


def during(track, start, end):
    return (start <= track["time"]) & (track["time"] < end)


def put_hand(track, start, end, place=MOUTH, visibility=1):
    for landmark in (WRISTS[0], INDEX_FINGERS[0]):
        track["points"][during(track, start, end), landmark] = (*place, 0, visibility)


def put_off_bed(track, start, end, off_bed=1):
    track["off_bed"][during(track, start, end)] = off_bed


def lose_pose(track, start, end, sight=Sight.NO_POSE):
    for name, value in {"sight": sight, "points": np.nan, "body_size": np.nan}.items():
        track[name][during(track, start, end)] = value


def scored(track, profile=None):
    """The readings and the summary of eight seconds of observations."""
    return rescore(Track(track, SIZE, 8), profile or StableProfile())
