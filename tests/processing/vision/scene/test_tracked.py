import json

import numpy as np

from processing.vision.pose.track import blank_observations
from processing.vision.scene.tracked import scene_in

from .tracks import RATE, room_observations, track_of


def samples_of(observations):
    return scene_in(track_of(observations)).boxes_over_time["samples"]


def labels_in(sample):
    return [box["label"] for box in sample["boxes"]]


def test_time_with_staff_is_a_visit():
    summary = scene_in(track_of(room_observations(10, visit=(2, 8)))).summary
    assert (summary["visits"], summary["care_minutes"]) == ([{"start": 2, "end": 8}], 0.1)


def test_boxes_are_in_the_videos_pixels():
    bed = samples_of(room_observations())[0]["boxes"][0]
    assert (bed["label"], bed["corners"]) == ("bed", [[160, 72], [416, 72], [416, 342], [160, 342]])


def test_a_nurses_box_comes_and_goes_with_her():
    samples = samples_of(room_observations(visit=(1, 3)))
    assert [(sample["time"], labels_in(sample)) for sample in (samples[0], samples[1], samples[-1])] == [
        (0, ["bed", "patient"]),
        (1, ["bed", "patient", "staff"]),
        (3, ["bed", "patient"]),
    ]


def test_boxes_that_only_tremble_are_stored_once():
    observations = room_observations(visit=(0, 0))
    observations["patient_box"][::2] += 0.003
    assert len(samples_of(observations)) == 1


def test_a_slow_drift_is_followed():
    observations = room_observations(visit=(0, 0))
    observations["patient_box"] += np.linspace(0, 0.05, len(observations))[:, np.newaxis]
    assert len(samples_of(observations)) >= 4


def test_a_box_is_cut_to_the_picture():
    bed = samples_of(room_observations(bed=(-0.2, 0.5, 0.5, 1.3)))[0]["boxes"][0]
    assert bed["corners"] == [[0, 180], [320, 180], [320, 360], [0, 360]]


def test_a_box_outside_the_picture_is_left_out():
    assert labels_in(samples_of(room_observations(bed=(1.1, 0, 1.5, 1)))[0]) == ["patient"]


def test_a_track_without_boxes_gives_valid_json():
    observations = blank_observations(10)
    observations["time"] = np.arange(10) / RATE
    scene = scene_in(track_of(observations))
    assert scene.summary["found"] == []
    assert json.dumps(scene.boxes_over_time["samples"], allow_nan=False) == '[{"time": 0.0, "frame": 0, "boxes": []}]'
