"""A folder of labelled clips, and its split.

Beside `NAME.mp4` lie its labels: `NAME.xml`, or `NAME.zip` or a folder `NAME` that holds CVAT XML or YOLO-OBB.
Clips in the same subfolder are one patient's and stay together.
"""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np

from processing.formats.hashing import file_hash

from ..video.blur import blurred
from ..video.picture import Picture
from ..video.probe import BadVideo
from ..video.reader import VideoReader
from .boxes import SceneBox
from .cvat import read_cvat
from .labels import BadLabels, Frames, rescaled
from .yolo import read_yolo

RAW_SUFFIXES = {".264", ".h264", ".265", ".h265", ".hevc"}
VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".mkv", ".avi", ".webm", ".ts", ".mts", ".mpg", ".wmv", *RAW_SUFFIXES}
LABEL_SUFFIXES = {".xml", ".txt", ".yaml", ".yml"}
MAX_LABEL_BYTES = 512 * 1024**2
HELD_OUT = 0.15  # the share of groups for validation, and again for the test, as in the paper


@dataclass(frozen=True)
class Clip:
    """A video with its labels."""

    video: Path
    labels: Path
    group: str  # the patient's folder, or else the clip's own name
    digest: str  # the start of the video's SHA-256


@dataclass(frozen=True)
class Split:
    """A data set's clips in three parts, with no group in more than one."""

    train: list[Clip]
    validation: list[Clip]
    test: list[Clip]


def find_clips(folder: Path) -> list[Clip]:
    """Every video under `folder`, with its labels.

    Raises BadLabels if there is none, if one is a copy of another, or if one has no labels or several sets of them.
    """
    if not folder.is_dir():
        raise BadLabels(f"{folder} is not a folder.")
    clips: dict[str, Clip] = {}
    for video in sorted(folder.rglob("*")):
        parts = video.relative_to(folder).parts
        if video.suffix.lower() not in VIDEO_SUFFIXES or any(part.startswith(".") for part in parts):
            continue
        beside = (video.with_suffix(suffix) for suffix in (".xml", ".zip", ""))
        found = [path for path in beside if path.exists()]
        if len(found) != 1:
            name = video.stem
            raise BadLabels(f"{video} needs exactly one of {name}.xml, {name}.zip or a folder {name} beside it.")
        clip = Clip(video, found[0], parts[0], file_hash(video)[:16])
        if clip.digest in clips:
            raise BadLabels(f"{video} is a copy of {clips[clip.digest].video}, and could leak into the test.")
        clips[clip.digest] = clip
    if not clips:
        raise BadLabels(f"{folder} holds no videos.")
    return list(clips.values())


def split_clips(clips: list[Clip], seed: int = 0) -> Split:
    """Divides the clips' groups into three parts, as the seed decides. Raises BadLabels for fewer than three groups."""
    groups = sorted({clip.group for clip in clips})
    if len(groups) < 3:
        raise BadLabels(f"Training, validation and the test each need a clip or patient; there are {len(groups)}.")
    np.random.default_rng(seed).shuffle(groups)
    held = max(1, round(HELD_OUT * len(groups)))

    def clips_of(some_groups: list[str]) -> list[Clip]:
        return [clip for clip in clips if clip.group in some_groups]

    return Split(
        train=clips_of(groups[2 * held :]), validation=clips_of(groups[held : 2 * held]), test=clips_of(groups[:held])
    )


def read_labels(path: Path, size: tuple[int, int]) -> Frames:
    """Reads CVAT XML or YOLO-OBB from a file, a folder or a ZIP archive, for a picture of `size`.

    Raises BadLabels, naming the path, if they are faulty or hold no box.
    """
    try:
        files = _label_files(path)
        xml = [content for name, content in files.items() if name.lower().endswith(".xml")]
        if len(xml) > 1:
            raise BadLabels("There are several XML files. Keep each video's labels apart.")
        frames = read_cvat(xml[0], size) if xml else read_yolo(files, size)
        if not frames:
            raise BadLabels("There are no boxes.")
    except (BadLabels, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise BadLabels(f"{path}: {error}") from error
    return frames


def _label_files(path: Path) -> dict[str, bytes]:
    def wanted(name: str) -> bool:
        return PurePosixPath(name).suffix.lower() in LABEL_SUFFIXES and not PurePosixPath(name).name.startswith(".")

    if path.is_dir():
        return {str(file.relative_to(path)): file.read_bytes() for file in sorted(path.rglob("*")) if wanted(file.name)}
    if path.suffix.lower() != ".zip":
        return {path.name: path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if wanted(member.filename)]
        if sum(member.file_size for member in members) > MAX_LABEL_BYTES:
            raise BadLabels(f"The labels unpack to more than {MAX_LABEL_BYTES // 1024**2} MB.")
        return {member.filename: archive.read(member) for member in members}


def sample_frames(labelled: list[int], step: int) -> list[int]:
    """Labelled frames at least `step` apart, each led up to in steps of `step` wherever the labels leave room."""
    chosen: list[int] = []
    for frame in sorted(labelled):
        earliest = chosen[-1] + step if chosen else 0
        chosen += reversed(range(frame, earliest - 1, -step))
    return chosen


def samples(clip: Clip, seconds: float, *, blur: bool) -> Iterator[tuple[Picture, list[SceneBox] | None]]:
    """Yields a picture about every `seconds`, with its boxes, or None where it is not labelled.

    Raises BadLabels if the video or its labels are faulty, or the labels go on past its end.
    """
    try:
        with VideoReader.from_file(clip.video) as reader:
            frames = rescaled(read_labels(clip.labels, reader.source_size), reader.source_size, reader.size)
            step = max(1, round(reader.rate * seconds))
            wanted = set(sample_frames(list(frames), step))
            last = max(frames)
            for index, picture in enumerate(reader):
                if index in wanted:
                    yield blurred(picture) if blur else picture, frames.get(index)
                if index == last:
                    return
    except BadVideo as error:
        raise BadLabels(f"{clip.video}: {error}") from error
    raise BadLabels(f"{clip.labels} labels frame {last}, but the video ends at frame {index}.")
