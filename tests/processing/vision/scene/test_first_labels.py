from xml.etree import ElementTree

import numpy as np
import pytest

from processing.vision.scene.dataset import read_labels
from processing.vision.scene.first_labels import LABEL_FILES, write_first_labels
from processing.vision.scene.tracked import scene_in

from .tracks import RATE, SIZE, room_observations, track_of


def exported(folder, observations, form="cvat-tracks"):
    with (folder / LABEL_FILES[form]).open("wb") as file:
        write_first_labels(scene_in(track_of(observations)).boxes_over_time, file, form, size=SIZE, frame_rate=RATE)
    return folder / LABEL_FILES[form]


def keyframes(path):
    return [(track.get("label"), len(track)) for track in ElementTree.parse(path).iterfind("track")]


def edges_of(label, boxes):
    (box,) = (box for box in boxes if box.label == label)
    return np.concatenate([box.corners.min(axis=0), box.corners.max(axis=0)]) / np.tile(SIZE, 2)


@pytest.mark.parametrize("form", LABEL_FILES)
def test_the_label_reader_takes_each_format_back(tmp_path, form):
    observations = room_observations()
    frames = read_labels(exported(tmp_path, observations, form), SIZE)
    assert edges_of("staff", frames[50]) == pytest.approx(observations["staff_boxes"][50, 0], abs=0.02)
    assert [box.label for box in frames[75]] == ["bed", "patient"]


def test_tracks_label_every_frame(tmp_path):
    assert list(read_labels(exported(tmp_path, room_observations()), SIZE)) == list(range(4 * RATE))


def test_images_label_one_frame_a_second_even_in_a_still_room(tmp_path):
    assert list(read_labels(exported(tmp_path, room_observations(visit=(0, 0)), "cvat"), SIZE)) == [0, 25, 50, 75]


def test_a_still_box_is_one_keyframe_and_an_even_walk_is_two_and_its_end(tmp_path):
    assert keyframes(exported(tmp_path, room_observations())) == [("bed", 1), ("patient", 1), ("staff", 3)]


def test_a_box_stays_put_until_it_moves(tmp_path):
    observations = room_observations(20, visit=(0, 0))
    observations["patient_box"][400:] += 0.08
    frames = read_labels(exported(tmp_path, observations), SIZE)
    for frame in (390, 400, 499):
        assert edges_of("patient", frames[frame]) == pytest.approx(observations["patient_box"][frame], abs=0.001)
