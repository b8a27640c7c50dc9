"""Pose by the steps and settings of MediaPipe Pose's graph, on every frame, as in the paper.

MediaPipe itself is not run. Its current releases lack this graph, and report their use to Google with no way to refuse.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from ..video.picture import Picture
from .crops import Region
from .estimator import PoseEstimator
from .landmarks import VISIBILITY
from .models import BadPoseModel, model_hash, paper_landmark_model
from .networks import Body, detect, detector, estimate
from .smoothing import LowPass, OneEuro
from .track import Sight, blank_observations

LEAST_SCORE = 0.5  # of a detection, and of a body's presence
FRAME_RATE = 30  # MediaPipe's filters assume it, whatever the video's
VISIBILITY_WEIGHT = 0.1  # of each new frame


class GraphPose(PoseEstimator):
    """The paper's pose estimator. It follows the likeliest person until it loses her, and then looks again."""

    def __init__(self) -> None:
        """Loads the networks. Raises BadPoseModel."""
        self._model = paper_landmark_model()
        _try_out(self._model)
        self.model_sha256 = model_hash(self._model)
        detector()
        self._to_rgb = VideoReformatter()
        self._followed: _Followed | None = None

    def observe(self, picture: Picture) -> np.ndarray:
        """Returns the landmarks for the next picture, or NaN and `Sight.NOBODY` if it finds no one."""
        pixels = self._to_rgb.reformat(picture.frame, format="rgb24", threads=1).to_ndarray()
        height, width = pixels.shape[:2]
        observation = blank_observations()
        observation["time"] = picture.time
        if body := self._body_in(pixels):
            self._followed = self._followed or _Followed(body.region)
            observation["sight"] = Sight.SEEN
            observation["points"] = self._followed.smooth(body) / (width, height, width, 1)
        else:
            self._followed = None
            observation["sight"] = Sight.NOBODY
            observation["points"] = np.nan
        return observation

    def close(self) -> None:
        """It holds nothing open."""

    def _body_in(self, pixels: np.ndarray) -> Body | None:
        region = self._followed.region if self._followed else _likeliest_region(pixels)
        if region is None:
            return None
        body = estimate(_PlainCrops(pixels, cv2.BORDER_REPLICATE), region, self._model)
        return body if body.presence > LEAST_SCORE else None


class _Followed:
    """One person from frame to frame: the filters on her landmarks, and the region in which to look next."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self._framing = OneEuro(rate=FRAME_RATE, least_cutoff=0.01, beta=10)
        self._places = OneEuro(rate=FRAME_RATE, least_cutoff=0.05, beta=80)
        self._visibility = LowPass()

    def smooth(self, body: Body) -> np.ndarray:
        """Returns her next pose's points, filtered, and moves the region along."""
        hips, top = body.region.hips_and_top
        size = 2 * float(np.linalg.norm(top - hips))
        self.region = Region.around_body(*self._framing.add(np.array([hips, top]), size=size))
        places = self._places.add(body.points[:, :VISIBILITY], size=size)
        visibility = self._visibility.add(body.points[:, VISIBILITY], weight=VISIBILITY_WEIGHT)
        return np.column_stack([places, visibility])


@dataclass(frozen=True)
class _PlainCrops:
    """Crops as MediaPipe takes them: neither averaged before shrinking, nor brightened."""

    rgb: np.ndarray
    border: int  # OpenCV's name for what fills the space outside the picture

    def crop(self, region: Region, pixels: int) -> np.ndarray:
        matrix = region.matrix / (pixels, pixels, 1)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self.rgb, matrix, (pixels, pixels), flags=flags, borderMode=self.border) / np.float32(255)


def _try_out(model: Path) -> None:
    """Runs the landmark model on a black picture. Raises BadPoseModel if the file is anything else."""
    black = _PlainCrops(np.zeros((1, 1, 3), np.uint8), cv2.BORDER_CONSTANT)
    try:
        estimate(black, Region(0, 0, 1), model)
    except (RuntimeError, IndexError, ValueError) as error:
        raise BadPoseModel("AURA_PAPER_POSE_MODEL must name a pose_landmark_*.tflite file of MediaPipe's.") from error


def _likeliest_region(pixels: np.ndarray) -> Region | None:
    height, width = pixels.shape[:2]
    whole = Region(width / 2, height / 2, max(width, height))
    found = detect(_PlainCrops(pixels, cv2.BORDER_CONSTANT), whole, min_score=LEAST_SCORE)
    return found[0].region if found else None
