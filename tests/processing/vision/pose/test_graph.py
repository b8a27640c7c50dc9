"""The paper's pose estimator, held against what MediaPipe itself made of the drawn practice clip.

The file beside this one has x, y, z and visibility of each landmark in each frame, from `solutions.pose.Pose()` of
MediaPipe 0.10.21. The two never agree exactly: they round a crop's pixels differently, and the networks magnify that.
"""

from pathlib import Path

import numpy as np
import pytest

from evaluation.rating import practice
from processing.vision.pose.graph import GraphPose
from processing.vision.pose.landmarks import VISIBILITY, WRISTS
from processing.vision.pose.models import BadPoseModel, bundled
from processing.vision.pose.track import Sight
from processing.vision.video.picture import black
from processing.vision.video.reader import VideoReader

pytestmark = pytest.mark.slow

THEIRS = np.load(Path(__file__).with_name("mediapipe_on_practice_clip.npy"))


@pytest.fixture(scope="module")
def pictures():
    with VideoReader.from_file(practice.CLEAN) as reader:
        return list(reader)


@pytest.fixture(scope="module")
def ours(pictures):
    graph = GraphPose()
    return np.array([graph.observe(picture)["points"] for picture in pictures])


def steps(points):
    return np.linalg.norm(np.diff(points[..., :2], axis=0), axis=-1)


def test_the_landmarks_are_where_mediapipe_puts_them(ours):
    distance = np.linalg.norm(ours[..., :2] - THEIRS[..., :2], axis=-1)
    assert np.median(distance) < 0.002


def test_depth_has_mediapipes_scale(ours):
    assert np.abs(ours[..., 2]).mean() == pytest.approx(np.abs(THEIRS[..., 2]).mean(), rel=0.05)


def test_visibility_is_mediapipes(ours):
    assert np.abs(ours[..., VISIBILITY] - THEIRS[..., VISIBILITY]).mean() < 0.01


def test_resting_landmarks_are_as_steady_as_mediapipes(ours):
    assert np.median(steps(ours)) == pytest.approx(np.median(steps(THEIRS)), rel=0.15)


def test_a_moving_hand_is_as_fast_as_mediapipes(ours):
    assert steps(ours[:, WRISTS]).max() == pytest.approx(steps(THEIRS[:, WRISTS]).max(), rel=0.15)


def test_whoever_was_lost_is_found_afresh(pictures):
    height, width = pictures[0].planes[0].shape
    graph = GraphPose()
    graph.observe(pictures[-1])
    assert graph.observe(black((width, height), 0))["sight"] == Sight.NOBODY
    assert np.array_equal(graph.observe(pictures[0])["points"], GraphPose().observe(pictures[0])["points"])


@pytest.mark.parametrize("name", ["LICENSE", "hand_landmark_full.tflite", "pose_detection.tflite", "missing.tflite"])
def test_another_file_is_refused_as_the_landmark_model(name, monkeypatch):
    monkeypatch.setenv("AURA_PAPER_POSE_MODEL", str(bundled(name)))
    with pytest.raises(BadPoseModel, match="AURA_PAPER_POSE_MODEL"):
        GraphPose()
