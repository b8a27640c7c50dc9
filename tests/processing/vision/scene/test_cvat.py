import io

import numpy as np
import pytest

from processing.vision.scene.cvat import read_cvat, write_cvat
from processing.vision.scene.labels import BadLabels

from .pictures import box

SIZE = (640, 400)
EDGES = 'xtl="10" ytl="20" xbr="50" ybr="40"'


def cvat(body):
    return read_cvat(f"<annotations><meta><task><size>12</size></task></meta>{body}</annotations>".encode(), SIZE)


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
