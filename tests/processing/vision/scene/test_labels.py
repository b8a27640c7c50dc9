import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from processing.vision.scene.boxes import overlap
from processing.vision.scene.cvat import read_cvat, write_cvat
from processing.vision.scene.dataset import read_labels
from processing.vision.scene.labels import BadLabels
from processing.vision.scene.yolo import read_yolo, write_yolo

from .pictures import box
from .test_boxes import boxes

SIZE = (640, 400)
EDGES = 'xtl="10" ytl="20" xbr="50" ybr="40"'
LINE = b"0 0.1 0.1 0.3 0.1 0.3 0.2 0.1 0.2\n"


def cvat(body):
    return read_cvat(f"<annotations><meta><task><size>12</size></task></meta>{body}</annotations>".encode(), SIZE)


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


def test_cvat_images_rotate_clockwise_and_scale_to_the_video():
    shape = f'<box label="Bed" {EDGES} rotation="90"/>'
    frames = cvat(f'<image id="0" name="frame_000007.PNG" width="320" height="200">{shape}</image><image id="1"/>')
    assert list(frames) == [7]
    assert frames[7][0].corners == pytest.approx(2 * np.array([[40, 10], [40, 50], [20, 50], [20, 10]]))


def test_cvat_tracks_interpolate_the_short_way_round_and_respect_outside():
    frames = cvat(
        f"""<track id="0" label="staff"><box frame="2" outside="0" {EDGES} rotation="350"/>
        <box frame="6" outside="1" xtl="50" ytl="20" xbr="90" ybr="40" rotation="30"/>
        <box frame="9" outside="0" {EDGES}/></track>"""
    )
    assert list(frames) == [2, 3, 4, 5, 9, 10, 11]
    centre, size, degrees = frames[4][0].rectangle
    assert (*centre, *size, degrees) == pytest.approx((50, 30, 40, 20, 10))


def test_exported_tracks_link_one_object_and_end_when_it_goes():
    file = io.BytesIO()
    write_cvat({0: [box("staff")], 5: [box("staff", 55)], 10: []}, file, size=SIZE, frame_count=20, tracks=True)
    assert file.getvalue().count(b"<track ") == 1
    frames = read_cvat(file.getvalue(), SIZE)
    assert list(frames) == list(range(10)) and frames[2][0].rectangle[0] == pytest.approx((52, 50))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f'<image id="3"><box label="cat" {EDGES}/></image>', "image 3: the label 'cat'"),
        ('<image id="3"><box label="bed" xtl="1"/></image>', "ytl is missing"),
        (f'<image id="3"><box label="bed" {EDGES} rotation="nan"/></image>', "not a usable number"),
        ('<image id="3"><box label="bed" xtl="5" ytl="1" xbr="5" ybr="9"/></image>', "no area"),
        ('<image id="3"><polygon label="bed"/></image>', "Only rectangles"),
        ('<image id="3" width="400" height="640"/>', "do not fit"),
        ('<image id="-1"/>', "not a frame number"),
        ("<image", "not valid XML"),
    ],
)
def test_bad_cvat_is_refused_with_the_cause(body, message):
    with pytest.raises(BadLabels, match=message):
        cvat(body)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_entities_are_refused(encoding):
    with pytest.raises(BadLabels, match="DOCTYPE"):
        read_cvat('<!DOCTYPE a [<!ENTITY b "c">]><annotations>&b;</annotations>'.encode(encoding), SIZE)


@pytest.mark.parametrize(
    "names", [{"data.yaml": b"names: {0: patient}"}, {"a.yml": b"names: [patient]"}, {"classes.txt": b"patient\r\n"}]
)
def test_yolo_classes_follow_the_exports_own_order(names):
    ((found,),) = read_yolo(names | {"labels/frame_000004.txt": b"\xef\xbb\xbf" + LINE}, SIZE).values()
    assert found.label == "patient" and overlap(found, box("patient", 128, 60, 128, 40)) > 0.999


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"1.txt": LINE + b"0 0.5 0.5 0.1 0.1"}, "line 2: expected a class and eight"),
        ({"1.txt": b"7" + LINE[1:]}, "class 7"),
        ({"1.txt": LINE.replace(b".", b",")}, "not a usable number"),
        ({"1.txt": b"0 10 10 30 10 30 20 10 20"}, "not pixels"),
        ({"1.txt": b"0" + b" 0.5" * 8}, "no area"),
        ({"ward.txt": LINE}, "frame's number"),
        ({"a_1.txt": LINE, "b_1.txt": LINE}, "also labels frame 1"),
        ({"data.yaml": b"nc: 4"}, "under `names`"),
    ],
)
def test_bad_yolo_is_refused_with_the_cause(files, message):
    with pytest.raises(BadLabels, match=message):
        read_yolo(files, SIZE)


@pytest.mark.parametrize("subset", ["Validation", "Train", "default", "night_2"])
def test_a_yolo_export_may_name_its_subset_anything(subset):
    files = {
        f"{subset}.txt": f"data/images/{subset}/frame_000003.png\r\n".encode(),
        "Test.txt": b"",
        f"labels/{subset}/frame_000003.txt": b"0 0.1 0.1 0.5 0.1 0.5 0.5 0.1 0.5\n",
    }
    assert [(frame, len(boxes)) for frame, boxes in read_yolo(files, (100, 100)).items()] == [(3, 1)]
