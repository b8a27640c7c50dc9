"""Pose for the stable method: find the bed and the people, decide who the patient is, and follow her."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..pose.bed_region import BedRegion
from ..pose.box import Box
from ..pose.change import LightMeter
from ..pose.crops import Pyramid
from ..pose.estimator import PoseEstimator
from ..pose.models import full_landmark_model, model_hash
from ..pose.networks import detector, landmarker
from ..pose.runtime import openvino
from ..pose.track import Sight, blank_observations
from ..tuning import TUNING
from ..video.picture import Picture
from .objects import object_network
from .room import Room
from .stillness import Stillness
from .view import View


class PatientTracker(PoseEstimator):
    """The stable method's pose estimator. A drawn `bed` replaces the search for one."""

    def __init__(self, bed: BedRegion | None) -> None:
        load_networks()
        self.model_sha256 = model_hash(full_landmark_model())
        self._drawn = bed
        self._last_time = 0.0
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._light = LightMeter()
        self._room: Room | None = None
        self._stillness: Stillness | None = None
        self._observation = blank_observations()
        self._sampled_at = -math.inf
        self._changed_at = -math.inf  # when the observation last did

    def observe(self, picture: Picture) -> np.ndarray:
        """Returns the observation for the next picture. Between samples it repeats the last, with `sampled` off."""
        if picture.follows_restart or picture.time - self._last_time > TUNING.memory_seconds:
            self._start_afresh()
        self._last_time = picture.time
        is_sampled = picture.time - self._sampled_at >= TUNING.sample_seconds
        if is_sampled:
            self._sampled_at = picture.time
            self._sample(picture)
        observation = self._observation.copy()
        observation["time"] = picture.time
        observation["sampled"] = is_sampled
        return observation

    def close(self) -> None:
        """Does nothing: the networks stay loaded for the next video."""

    def _sample(self, picture: Picture) -> None:
        """Renews the observation, unless that has not changed of late and a glance shows nothing new."""
        planes = picture.planes
        if self._stillness and self._room and self._stillness.lasts(picture.time, planes[0]):
            self._room.hold(picture.time)
            return
        pyramid = Pyramid(planes)
        view = View(picture.time, pyramid, self._light.thumbnail(pyramid))
        if view.thumbnail.is_dark and self._room:
            self._room.hold(view.time)  # When the light returns, whoever has moved is looked for as if just lost.
        observation = _in_the_dark() if view.thumbnail.is_dark else self._look(view)
        if observation.tobytes() != self._observation.tobytes():
            self._changed_at = view.time
        self._observation = observation
        self._stillness = None
        if self._room and not view.thumbnail.is_dark and view.time - self._changed_at >= 2 * TUNING.claim_seconds:
            patient = self._room.roles.patient
            self._stillness = Stillness(view, patient.box if patient else None)

    def _look(self, view: View) -> np.ndarray:
        size = view.pyramid.size
        if self._room is None:
            drawn = Box(*np.multiply(self._drawn, (*size, *size)).tolist()) if self._drawn else None
            self._room = Room(view, drawn)
        self._room.roles.marked = None if self.hint is None else Box.around(self.hint)
        self._room.update(view)
        return self._room.observation(size)


def load_networks() -> None:
    """Compiles side by side those that are not loaded yet, since that is most of a cold start."""
    openvino()
    with ThreadPoolExecutor() as pool:
        pose_networks = [pool.submit(detector), pool.submit(landmarker, full_landmark_model())]
        object_network()  # on this thread, which alone could use the 80 MB again that compiling it frees
        for loading in pose_networks:
            loading.result()


def _in_the_dark() -> np.ndarray:
    observation = blank_observations()
    observation["sight"] = Sight.DARK
    observation["body_size"] = np.nan
    return observation
