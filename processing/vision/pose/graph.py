"""Pose from MediaPipe's own graph, on every frame and with its default smoothing, as in the paper."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from av.video.reformatter import VideoReformatter

from ..video.picture import Picture
from .estimator import PoseEstimator
from .models import bundled, model_hash, paper_landmark_model
from .track import Sight, blank_observations


class GraphPose(PoseEstimator):
    """The paper's pose estimator. It follows whichever person MediaPipe picks."""

    def __init__(self) -> None:
        model = paper_landmark_model()
        self.model_sha256 = model_hash(model)
        with _native_log_hidden():
            self._graph = _pose_graph(model)
            self._graph._graph.wait_until_idle()  # The models load, and log, on other threads.
        self._to_rgb = VideoReformatter()

    def observe(self, picture: Picture) -> np.ndarray:
        """Returns the graph's landmarks for the next picture, or NaN and `Sight.NOBODY` if it finds no one."""
        pixels = self._to_rgb.reformat(picture.frame, format="rgb24", threads=1).to_ndarray()
        with _native_log_hidden():
            found = self._graph.process({"image": np.ascontiguousarray(pixels)}).pose_landmarks
        observation = blank_observations()
        observation["time"] = picture.time
        observation["sight"] = Sight.SEEN if found else Sight.NOBODY
        observation["points"] = [(p.x, p.y, p.z, p.visibility) for p in found.landmark] if found else np.nan
        return observation

    def close(self) -> None:
        """Stops the graph and its threads."""
        self._graph.close()


@contextmanager
def _native_log_hidden() -> Iterator[None]:
    """Discards standard error for the block.

    MediaPipe's C++ prints harmless warnings that no setting turns off. Real errors come as exceptions.
    """
    saved = os.dup(2)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)


def _pose_graph(landmark_model: Path) -> Any:
    """What `mediapipe.solutions.pose.Pose()` builds, but with the landmark model read from a given file."""
    # Importing MediaPipe takes most of a second, which only this profile should pay.
    from mediapipe.calculators.core.constant_side_packet_calculator_pb2 import ConstantSidePacketCalculatorOptions
    from mediapipe.framework.calculator_pb2 import CalculatorGraphConfig
    from mediapipe.python import ValidatedGraphConfig
    from mediapipe.python.solution_base import SolutionBase

    expanded = ValidatedGraphConfig()
    expanded.initialize(binary_graph_path=str(bundled("pose_landmark/pose_landmark_cpu.binarypb")))
    config = CalculatorGraphConfig.FromString(expanded.binary_config)
    for node in config.node:
        if node.calculator == "ConstantSidePacketCalculator":
            for packet in node.options.Extensions[ConstantSidePacketCalculatorOptions.ext].packet:
                if packet.string_value.endswith("pose_landmark_full.tflite"):
                    packet.string_value = str(landmark_model)
    switches = {"smooth_landmarks": True, "use_prev_landmarks": True}
    switches |= {"enable_segmentation": False, "smooth_segmentation": False}
    return SolutionBase(
        graph_config=config, side_inputs={"model_complexity": 1, **switches}, outputs=["pose_landmarks"]
    )
