"""A labelled data set of blurred drawn wards, with the paper's hard cases."""

from collections.abc import Iterator
from pathlib import Path

import av

from processing.vision.parallel import across_cores
from processing.vision.scene.boxes import SceneBox, visible_part
from processing.vision.scene.cvat import write_cvat
from processing.vision.scene.encoding import SAMPLE_SECONDS
from processing.vision.video.blur import blurred
from processing.vision.video.picture import Picture
from processing.vision.video.writer import VideoWriter

from .ward.scene import Scene, make_scene

CASES = ("plain", "staff_like_blanket", "covered", "glare", "night")
SIZE = (640, 400)  # the paper's cameras
SECONDS = 10.0  # long enough for a nurse to come and go


def draw_dataset(folder: Path, seeds: range, seconds: float = SECONDS) -> Iterator[Path]:
    """Draws a clip and its CVAT labels into `folder` for each seed, and yields each clip as it is finished."""
    folder.mkdir(parents=True, exist_ok=True)
    return across_cores(_draw_clip, [(folder, seed, seconds) for seed in seeds])


def drawn_scene(seed: int, seconds: float = SECONDS) -> Scene:
    """The scene for a seed. The cases take turns, and now and then the bed is empty or no nurse comes."""
    case = CASES[seed % len(CASES)]
    behaviour = None  # The seed chooses.
    if case == "covered":
        behaviour = "calm"
    elif seed % 13 == 12:
        behaviour = "empty"
    return make_scene(
        seed,
        behaviour=behaviour,
        staff="none" if seed % 7 == 6 else ("presence", "interaction")[seed % 2],
        light={"night": "night", "glare": "day"}.get(case, ("day", "dim", "changing")[seed % 3]),
        duration=seconds,
        fps=1 / SAMPLE_SECONDS,
        size=SIZE,
        staff_like_blanket=case == "staff_like_blanket",
        covered=case == "covered",
        glare=case == "glare",
    )


def _draw_clip(folder: Path, seed: int, seconds: float) -> Path:
    scene = drawn_scene(seed, seconds)
    frames = {}
    video = folder / f"{CASES[seed % len(CASES)]}-{seed:05d}.mp4"
    with VideoWriter(video, size=SIZE, rate=scene.fps) as writer:
        for index, pixels in enumerate(scene.frames()):
            frame = av.VideoFrame.from_ndarray(pixels, format="rgb24")
            picture = Picture(frame.reformat(format="yuv420p", dst_colorspace="ITU601", threads=1), index / scene.fps)
            writer.write(blurred(picture))
            boxes = [
                SceneBox.rotated(box.label, 1, box.centre, box.size, box.angle) for box in scene.boxes(picture.time)
            ]
            frames[index] = [part for box in boxes if (part := visible_part(box, SIZE))]
    with video.with_suffix(".xml").open("wb") as file:
        write_cvat(frames, file, size=SIZE)
    return video
