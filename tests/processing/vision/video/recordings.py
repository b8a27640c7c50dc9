"""Small videos that FFmpeg makes, and ways to read them back."""

import numpy as np

from processing.vision.video.reader import VideoReader
from processing.vision.video.writer import VideoWriter
from tests.clips import ffmpeg

PATTERN = ["-f", "lavfi", "-i", "testsrc2=size=320x180:rate=10:duration=3"]
SOUND = ["-f", "lavfi", "-i", "sine=duration=3"]
HEVC = ["-c:v", "libx265", "-x265-params", "log-level=0"]


def cleaned(source, folder):
    target = folder / "clean.mp4"
    with VideoReader.from_file(source) as reader, VideoWriter(target, size=reader.size, rate=reader.rate) as writer:
        for picture in reader:
            writer.write(picture)
    return target


def likeness(one, other):
    height, width = np.minimum(one.shape, other.shape)
    return np.corrcoef(one[:height, :width].ravel(), other[:height, :width].ravel())[0, 1]


def times(path, threads=1):
    with VideoReader.from_file(path, threads=threads) as reader:
        return [picture.time for picture in reader]


def counting(path, *options, first=0, seconds=20):
    """Ten frames a second, of which each is one grey level brighter than the last, starting again after 200."""
    source = f"color=size=64x48:rate=10:duration={seconds},geq=lum='20+mod(N+{first},200)':cb=128:cr=128"
    return ffmpeg("-f", "lavfi", "-i", source, "-c:v", "libx264", "-crf", 5, "-g", 20, *options, path)
