"""Videos that tests make for themselves."""

import subprocess

import av
import numpy as np

from evaluation.demo.ward.scene import make_scene
from processing.vision.video.writer import write_rgb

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


def restamped(source, target, stamp):
    """A copy of a video whose recorder's clock read `stamp(seconds)` at each of the source's seconds."""
    with av.open(str(source)) as original, av.open(str(target), "w") as copy:
        stream = copy.add_stream_from_template(original.streams.video[0])
        for packet in original.demux(video=0):
            if packet.size:
                packet.pts, packet.dts = (
                    round(stamp(float(ticks * packet.time_base)) / packet.time_base)
                    for ticks in (packet.pts, packet.dts)
                )
                packet.stream = stream
                copy.mux(packet)
    return target


def joined(target, *pieces):
    """Transport streams, one after the other, as `cat` joins them."""
    target.write_bytes(b"".join(piece.read_bytes() for piece in pieces))
    return target
