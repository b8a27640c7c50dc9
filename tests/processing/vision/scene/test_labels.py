import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from processing.vision.scene.boxes import overlap
from processing.vision.scene.cvat import write_cvat
from processing.vision.scene.dataset import read_labels
from processing.vision.scene.yolo import write_yolo

from .pictures import boxes

SIZE = (640, 400)


@pytest.mark.parametrize("form", ["images", "tracks", "yolo"])
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.dictionaries(st.integers(0, 30), st.lists(boxes, min_size=1, max_size=3), min_size=1, max_size=4))
def test_labels_survive_export_and_import(tmp_path_factory, form, frames):
    path = tmp_path_factory.getbasetemp() / ("labels.zip" if form == "yolo" else "labels.xml")
    with path.open("wb") as file:
        if form == "yolo":
            write_yolo(frames, file, size=SIZE)
        else:
            write_cvat(frames, file, size=SIZE, tracks=form == "tracks")
    read = read_labels(path, SIZE)
    assert form == "tracks" or set(read) == set(frames)
    for frame, written in frames.items():
        assert sorted(each.label for each in read[frame]) == sorted(each.label for each in written)
        for one in written:
            assert max(overlap(one, other) for other in read[frame] if other.label == one.label) > 0.99
