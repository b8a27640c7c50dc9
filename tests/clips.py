"""Videos that tests make for themselves."""

import subprocess

import av
import numpy as np

from processing.vision.ward import make_scene
from processing.vision.writer import write_rgb

from . import needs


def draw_clip(path, seed=1, **options):
    plain = {"behaviour": "calm", "staff": "none", "light": "day", "bed_angle": 0, "skin_tone": 2}
    scene = make_scene(seed, **plain | {"duration": 4, "fps": 12, "size": (640, 360)} | options)
    write_rgb(path, scene.frames(), size=scene.size, rate=scene.fps)
    return path


def noise_clip(path, seed=0, frames=12):
    pixels = np.random.default_rng(seed).integers(0, 255, (frames, 64, 96, 3), np.uint8)
    write_rgb(path, pixels, size=(96, 64), rate=4)
    return path


def ffmpeg(*arguments):
    subprocess.run([needs.program("ffmpeg"), "-v", "error", "-y", *map(str, arguments)], check=True)
    return arguments[-1]


def decoded(path, pixel_format="gray"):
    with av.open(str(path)) as container:
        return [(frame.time, frame.to_ndarray(format=pixel_format)) for frame in container.decode(video=0)]
