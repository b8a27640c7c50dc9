"""Encoding H.264 that every browser plays and seeks, with nothing of the source but its pixels."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

import av
import numpy as np
from av.video.frame import PictureType

from .picture import TIME_BASE, Picture

KEYFRAME_SECONDS = 2  # bounds how much a player decodes to seek
# a53cc=0 drops captions that travel inside the source's frames.
# A ward camera neither cuts nor fades, so the searches for those are switched off.
X264 = {
    "preset": "superfast",
    "crf": "22",
    "a53cc": "0",
    "x264-params": "scenecut=0:weightp=0:b-adapt=0:partitions=none",
}
# For overlays: 40% less time, for up to 0.004 of SSIM. The clean version, which later runs may read, keeps X264.
X264_QUICK = X264 | {"crf": "25", "x264-params": X264["x264-params"] + ":aq-mode=0:subme=0:cabac=0:weightb=0"}


class VideoWriter:
    """Writes pictures to an MP4 file, which is complete once its `with` block ends.

    `threads=0` lets the encoder use every core. `quick` gives up a little quality for speed.
    """

    def __init__(
        self,
        path: Path,
        *,
        size: tuple[int, int],
        rate: float,
        threads: int = 1,
        comment: str = "",
        quick: bool = False,
    ) -> None:
        self._container = av.open(str(path.resolve()), "w", format="mp4", options={"movflags": "+faststart"})
        if comment:
            self._container.metadata["comment"] = comment
        self._stream = self._container.add_stream(
            "libx264", rate=Fraction(rate).limit_denominator(1001), options=X264_QUICK if quick else X264
        )
        codec = self._stream.codec_context
        codec.width, codec.height = size
        codec.pix_fmt = "yuv420p"
        codec.time_base = self._stream.time_base = TIME_BASE
        codec.gop_size = max(1, round(KEYFRAME_SECONDS * rate))
        codec.thread_type = "FRAME"
        codec.thread_count = threads

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        with self._container:
            if error is None:
                self._container.mux(self._stream.encode(None))

    def write(self, picture: Picture) -> None:
        """Encodes the next picture, to be shown at its `time`. The first one sets the video's colour description."""
        frame, codec = picture.frame, self._stream.codec_context
        if not codec.is_open:
            codec.colorspace = frame.colorspace
            codec.color_primaries = frame.color_primaries
            codec.color_trc = frame.color_trc
        frame.pict_type = PictureType.NONE  # Otherwise x264 copies the source's frame types.
        frame.pts, frame.time_base = round(picture.time / TIME_BASE), TIME_BASE
        self._container.mux(self._stream.encode(frame))


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        yield Path(scratch, path.name)
        Path(scratch, path.name).replace(path)


def write_rgb(path: Path, frames: Iterable[np.ndarray], *, size: tuple[int, int], rate: float) -> None:
    """Writes RGB arrays as a video of `rate` frames a second."""
    with VideoWriter(path, size=size, rate=rate) as writer:
        for index, pixels in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(pixels, format="rgb24")
            writer.write(Picture(frame.reformat(format="yuv420p", dst_colorspace="ITU601"), index / rate))
