"""Pictures, boxes and labelled clips that suit the tiny model."""

from xml.etree.ElementTree import fromstring

import av
import numpy as np
from hypothesis import strategies as st

from processing.vision.scene.boxes import LABELS, SceneBox
from processing.vision.scene.cvat import write_cvat
from processing.vision.video.picture import Picture
from processing.vision.video.writer import write_rgb

from .tiny_model import BOXES


def room(*, staff=False, size=(640, 400), level=90):
    """What the tiny model takes for a ward."""
    pixels = np.full((size[1], size[0], 3), level, np.uint8)
    if staff:
        pixels[:, size[0] * 3 // 4 :] = 220
    return pixels


def picture(pixels, time=0.0):
    return Picture(av.VideoFrame.from_ndarray(pixels, format="rgb24").reformat(format="yuv420p"), time)


def box(label, x=50, y=50, width=20, height=10, degrees=0, score=1.0):
    return SceneBox.rotated(label, score, (x, y), (width, height), degrees)


_places = st.floats(-20, 400)
_sides = st.floats(8, 300)
boxes = st.builds(box, st.sampled_from(LABELS), _places, _places, _sides, _sides, st.floats(-360, 360))


def labelled_clip(video, staff, *, level=90, rate=5):
    """A 64x40 clip with staff in the frames where `staff` is true, and labels where the tiny model looks."""
    video.parent.mkdir(parents=True, exist_ok=True)
    write_rgb(video, [room(staff=each, size=(64, 40), level=level) for each in staff], size=(64, 40), rate=rate)
    frames = {}
    for index, has_staff in enumerate(staff):
        labels = ["bed", "patient", "staff"] if has_staff else ["bed", "patient"]
        frames[index] = [box(label, *BOXES[label]).moved(2) for label in labels]
    with video.with_suffix(".xml").open("wb") as file:
        write_cvat(frames, file, size=(64, 40))
    return video


def bed_centre_in(cvat_xml):
    """As CVAT reads it: by the numbers alone, whatever size the file states."""
    edges = {
        name: float(value)
        for name, value in fromstring(cvat_xml).find("image/box[@label='bed']").items()
        if name[0] in "xy"
    }
    return (edges["xtl"] + edges["xbr"]) / 2, (edges["ytl"] + edges["ybr"]) / 2
