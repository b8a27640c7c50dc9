"""CVAT's XML 1.1, both "CVAT for images" and "CVAT for video"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO
from xml.etree.ElementTree import Element, ElementTree, ParseError, SubElement, TreeBuilder, XMLParser, indent

import numpy as np

from .boxes import LABELS, SceneBox, overlap
from .labels import BadLabels, Frames, frame_in, frame_name, known_label, number

MOST_FRAMES = 4 * 3600 * 60  # the longest video at 60 frames a second
SAME_TRACK = 0.3  # intersection over union between one sample and the next
_EDGES = ("xtl", "ytl", "xbr", "ybr")
_OTHER_SHAPES = {"polygon", "polyline", "points", "ellipse", "cuboid", "mask", "skeleton"}


def write_cvat(
    frames: Mapping[int, Sequence[SceneBox]],
    file: BinaryIO,
    *,
    size: tuple[int, int],
    frame_count: int | None = None,
    tracks: bool = False,
    tolerance: float = 0,
) -> None:
    """Writes UTF-8 XML to a binary `file`.

    `frames` maps a frame's number in the video, from 0, to its boxes in the pixels of a picture of `size`
    (width, height). With `tracks`, boxes are linked from sample to sample, and CVAT fills in the frames between.
    A `tolerance`, in pixels, leaves out the keyframes that CVAT would fill in about as well.
    """
    frame_count = frame_count or max(frames, default=-1) + 1
    root = Element("annotations")
    SubElement(root, "version").text = "1.1"
    task = SubElement(SubElement(root, "meta"), "task")
    SubElement(task, "size").text = str(frame_count)
    SubElement(task, "mode").text = "interpolation" if tracks else "annotation"
    labels = SubElement(task, "labels")
    for label in LABELS:
        SubElement(SubElement(labels, "label"), "name").text = label
    original = SubElement(task, "original_size")
    SubElement(original, "width").text = str(size[0])
    SubElement(original, "height").text = str(size[1])
    if tracks:
        _write_tracks(root, frames, tolerance)
    else:
        for frame in sorted(frames):
            image = SubElement(root, "image", id=str(frame), name=frame_name(frame))
            image.attrib.update(width=str(size[0]), height=str(size[1]))
            for box in frames[frame]:
                SubElement(image, "box", _attributes(box), label=box.label, source="auto")
    indent(root)
    ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)


def _attributes(box: SceneBox) -> dict[str, str]:
    (x, y), (width, height), degrees = box.rectangle
    values = (x - width / 2, y - height / 2, x + width / 2, y + height / 2, round(degrees, 2) % 360)
    return {"occluded": "0"} | {name: f"{value:.2f}" for name, value in zip((*_EDGES, "rotation"), values, strict=True)}


@dataclass
class _Chain:
    """One thing's boxes, by frame, and the first frame without it if there is one."""

    label: str
    boxes: dict[int, SceneBox] = field(default_factory=dict)
    end: int | None = None


def _write_tracks(root: Element, frames: Mapping[int, Sequence[SceneBox]], tolerance: float) -> None:
    for index, chain in enumerate(_chains(frames)):
        track = SubElement(root, "track", id=str(index), label=chain.label, source="auto")
        for frame in _keyframes(chain.boxes, tolerance) if tolerance else chain.boxes:
            SubElement(track, "box", _attributes(chain.boxes[frame]), frame=str(frame), keyframe="1", outside="0")
        if chain.end is not None:
            SubElement(track, "box", _attributes(chain.boxes[frame]), frame=str(chain.end), keyframe="1", outside="1")


def _chains(frames: Mapping[int, Sequence[SceneBox]]) -> list[_Chain]:
    """Gives each box to the chain of the same label that it overlaps most in the sample before, or to a new one."""
    chains = []
    running: dict[SceneBox, _Chain] = {}
    for frame in sorted(frames):
        continued = {}
        for box in frames[frame]:
            fits = {last: overlap(last, box) for last in running if last.label == box.label}
            best = max(fits, key=fits.__getitem__, default=None)
            if best is not None and fits[best] >= SAME_TRACK:
                chain = running.pop(best)
            else:
                chain = _Chain(box.label)
                chains.append(chain)
            chain.boxes[frame] = box
            continued[box] = chain
        for chain in running.values():
            chain.end = frame
        running = continued
    return chains


def _keyframes(boxes: Mapping[int, SceneBox], tolerance: float) -> list[int]:
    """The frames between which straight lines keep every corner within `tolerance` pixels, by Douglas-Peucker."""
    frames = np.array(list(boxes))
    corners = np.array([box.corners.ravel() for box in boxes.values()])
    # A box that never strays gets one keyframe, so that moving it corrects all of the track.
    if np.abs(corners - corners[0]).max() <= tolerance:
        return [int(frames[0])]
    kept = {0, len(frames) - 1}
    spans = [(0, len(frames) - 1)]
    while spans:
        first, last = spans.pop()
        shares = (frames[first:last] - frames[first]) / (frames[last] - frames[first])
        filled_in = corners[first] + np.outer(shares, corners[last] - corners[first])
        errors = np.abs(corners[first:last] - filled_in).max(axis=1)
        if errors.max() > tolerance:
            worst = first + int(errors.argmax())
            kept.add(worst)
            spans += [(first, worst), (worst, last)]
    return frames[sorted(kept)].tolist()


class _NoDoctype(TreeBuilder):
    def doctype(self, name: str, public_id: str | None, system_id: str | None) -> None:
        raise BadLabels("The XML has a DOCTYPE, which CVAT never writes and which can pull in other content.")


def read_cvat(content: bytes, size: tuple[int, int]) -> Frames:
    """The frames that have boxes, scaled to a picture of `size`.

    Raises BadLabels for anything but one video's rectangles with known labels.
    """
    parser = XMLParser(target=_NoDoctype())
    try:
        parser.feed(content)
        root = parser.close()
    except (ParseError, LookupError, ValueError) as error:
        raise BadLabels(f"The file is not valid XML: {error}.") from error
    if root.tag != "annotations":
        raise BadLabels(f"The file is not CVAT XML: it starts with <{root.tag}>, not <annotations>.")
    for element in root.iterfind("*/*"):
        if element.tag in _OTHER_SHAPES:
            raise BadLabels(f"The file has a <{element.tag}>. Only rectangles, rotated or not, can be used.")
    if len(root.findall("meta/project/tasks/task")) > 1:
        raise BadLabels("The file holds a project of several videos. Export each task by itself.")
    frames: Frames = {}
    for frame, box in (*_image_boxes(root, size), *_track_boxes(root, size)):
        frames.setdefault(frame, []).append(box)
    return dict(sorted(frames.items()))


def _image_boxes(root: Element, size: tuple[int, int]) -> Iterator[tuple[int, SceneBox]]:
    for image in root.iterfind("image"):
        name = image.get("name", "")
        where = f"image {name or image.get('id')}"
        # A task made of extracted frames numbers its images afresh, but keeps their names.
        frame = frame_in(name) if "frame_" in name else None
        if frame is None:
            frame = _frame(image.get("id"), f"{where}, id")
        scale = _scale(image.get("width"), image.get("height"), size, where)
        for box in image.iterfind("box"):
            yield frame, _box(known_label(box.get("label"), where), _shape(box, where)).moved(scale)


def _track_boxes(root: Element, size: tuple[int, int]) -> Iterator[tuple[int, SceneBox]]:
    """A box for every frame of every track, interpolated between its keyframes as CVAT does."""
    scale = _scale(
        root.findtext("meta//original_size/width"), root.findtext("meta//original_size/height"), size, "meta"
    )
    stop, count = root.findtext("meta/*/stop_frame"), root.findtext("meta/*/size")
    end = _frame(stop, "stop_frame") + 1 if stop else _frame(count or "0", "size")
    for track in root.iterfind("track"):
        where = f"track {track.get('id')}"
        label = known_label(track.get("label"), where)
        keys = {_frame(box.get("frame"), f"{where}, frame"): box for box in track.iterfind("box")}
        order = sorted(keys)
        for start, following in zip(order, [*order, None][1:], strict=True):
            if keys[start].get("outside", "0").lower() in ("1", "true"):
                continue
            shape = _shape(keys[start], f"{where}, frame {start}")
            # As in CVAT, a track that is never marked outside stays put until the video's end.
            target = shape if following is None else _shape(keys[following], f"{where}, frame {following}")
            change = target - shape
            change[4] = (change[4] + 180) % 360 - 180  # The box turns the short way round.
            length = max(1, (end if following is None else following) - start)
            for step in range(length):
                yield start + step, _box(label, shape + change * step / length).moved(scale)


def _frame(text: str | None, where: str) -> int:
    value = number(text, where)
    if not (value.is_integer() and 0 <= value <= MOST_FRAMES):
        raise BadLabels(f"{where}: {text!r} is not a frame number.")
    return int(value)


def _scale(width: str | None, height: str | None, size: tuple[int, int], where: str) -> float:
    if width is None or height is None:
        return 1.0
    across, down = number(width, f"{where}, width"), number(height, f"{where}, height")
    if min(across, down) <= 0 or abs(across / down * size[1] / size[0] - 1) > 0.02:
        raise BadLabels(f"{where}: labels for {width}x{height} pixels do not fit a video of {size[0]}x{size[1]}.")
    return size[0] / across


def _shape(box: Element, where: str) -> np.ndarray:
    """A box's left, top, right and bottom before it is turned, and then its clockwise degrees."""
    left, top, right, bottom = (number(box.get(edge), f"{where}, {edge}") for edge in _EDGES)
    if right <= left or bottom <= top:
        raise BadLabels(f"{where}: a box has no area.")
    return np.array([left, top, right, bottom, number(box.get("rotation", "0"), f"{where}, rotation")])


def _box(label: str, shape: np.ndarray) -> SceneBox:
    left, top, right, bottom, degrees = shape.tolist()
    return SceneBox.rotated(label, 1.0, ((left + right) / 2, (top + bottom) / 2), (right - left, bottom - top), degrees)
