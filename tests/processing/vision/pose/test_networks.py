"""The landmarks from crops of the YUV planes, held against those from MediaPipe's plain crops."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from processing.vision.pose.crops import Pyramid, Region
from processing.vision.pose.graph import GraphPose
from processing.vision.pose.landmarks import HIPS
from processing.vision.pose.networks import detect, estimate
from processing.vision.pose.verify import body_size
from processing.vision.video.reader import VideoReader
from tests import needs
from tests.clips import draw_clip

pytestmark = pytest.mark.slow

UPPER_BODY = slice(min(HIPS))


def first_picture(path):
    with VideoReader.from_file(path) as reader:
        return next(iter(reader))


def our_body(picture):
    pyramid = Pyramid(picture.planes)
    width, height = pyramid.size
    found = detect(pyramid, Region(width / 2, height / 2, max(width, height)), min_score=0.5)[0]
    return pyramid, estimate(pyramid, found.region)


@pytest.mark.parametrize("source", [0, 25, "clips/squats.mp4", "clips/still_patient.mp4"])
def test_both_kinds_of_crop_give_the_same_landmarks(source, tmp_path):
    is_drawn = isinstance(source, int)
    picture = first_picture(
        draw_clip(tmp_path / "a.mp4", bed_angle=source, duration=1) if is_drawn else needs.shared(source)
    )
    with closing(GraphPose()) as graph:
        theirs = graph.observe(picture)["points"][UPPER_BODY]
    pyramid, body = our_body(picture)
    ours = body.points[UPPER_BODY]
    error = np.linalg.norm(ours[:, :2] - theirs[:, :2] * pyramid.size, axis=1) / body_size(body.points)
    # Not zero: our crops are smoothed before shrinking, and brightened when dim.
    assert np.median(error) < 0.05
    assert error[theirs[:, 3] > 0.9].max() < 0.12
    assert np.median(np.abs(ours[:, 3] - theirs[:, 3])) < 0.02


def test_a_mirrored_look_keeps_left_and_right(calm_clip):
    pyramid, body = our_body(first_picture(calm_clip))
    mirrored = estimate(pyramid, replace(body.region, mirrored=True))
    assert np.abs(mirrored.points[UPPER_BODY, :2] - body.points[UPPER_BODY, :2]).max() < 0.15 * body_size(body.points)
