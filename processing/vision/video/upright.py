"""Turning decoded frames into what a player shows: upright, square pixels, progressive, 8-bit SDR."""

from collections.abc import Iterator

import av
import numpy as np
from av.filter import Graph
from av.video.reformatter import ColorRange

from .picture import TIME_BASE, even

LONGEST_SIDE = 1920  # pixels; every phone plays this, and the pose models see far less
HDR_TRANSFERS = (16, 18)  # ITU-T H.273: PQ and HLG
BT2020_MATRICES = (9, 10)  # ITU-T H.273

Filter = tuple[str, str | None]


class Upright:
    """Converts one video's frames to upright YUV 4:2:0 of one `size`.

    `source_size` is the upright size before any scaling to LONGEST_SIDE.
    """

    def __init__(self, first: av.VideoFrame, pixel_aspect: av.AVRational, downscale_to: int | None = None) -> None:
        """With `downscale_to`, the video is treated as if it had been filmed with at most that long a side."""
        self._turns = _turns(first)
        width, height = round(first.width * (pixel_aspect or 1)), first.height
        shrink = min(1.0, (downscale_to or LONGEST_SIDE) / max(width, height))
        self._scaled = even(width * shrink), even(height * shrink)
        width, height = self._scaled if downscale_to else (width, height)
        sideways = any(name == "transpose" for name, _ in self._turns)
        self.source_size = (height, width) if sideways else (width, height)
        self.size = (self._scaled[1], self._scaled[0]) if sideways else self._scaled
        self._layout: tuple[object, ...] = ()
        self._graph: Graph | None = None

    def convert(self, frame: av.VideoFrame) -> Iterator[av.VideoFrame]:
        """Yields the frames that are ready once this one has gone in. Deinterlacing holds one back."""
        layout = frame.width, frame.height, frame.format.name
        if layout != self._layout:  # Cameras and screen recorders may change size in mid-stream.
            yield from self.flush()
            self._graph = self._build(frame)
            self._layout = layout
        if self._graph is None:
            yield frame
        else:
            yield from _through(self._graph, frame)

    def flush(self) -> Iterator[av.VideoFrame]:
        """Yields the frames that the filters still hold."""
        if self._graph is not None:
            yield from _through(self._graph, None)

    def _build(self, frame: av.VideoFrame) -> Graph | None:
        """The FFmpeg filters for frames like this one, or None if they need none."""
        filters: list[Filter] = [("yadif", "deint=interlaced")] if frame.interlaced_frame else []
        colour = ""
        if frame.color_trc in HDR_TRANSFERS:
            # The perceptual intent compresses the highlights. The default one clips them.
            colour = ":out_color_matrix=bt709:out_primaries=bt709:out_transfer=bt709:intent=perceptual"
        elif frame.colorspace in BT2020_MATRICES or frame.format.is_rgb or frame.format.has_palette:
            colour = ":out_color_matrix=bt709"
        plain = frame.format.name == "yuv420p" and frame.color_range != ColorRange.JPEG
        if colour or not plain or (frame.width, frame.height) != self._scaled:
            width, height = self._scaled
            filters += [("scale", f"{width}:{height}:out_range=tv{colour}"), ("format", "yuv420p")]
        filters += self._turns
        if not filters:
            return None
        if filters[-1][0] == "vflip":  # vflip only negates the stride, which NumPy's view cannot follow.
            filters.append(("copy", None))
        graph = Graph()
        source = graph.add(
            "buffer",
            video_size=f"{frame.width}x{frame.height}",
            pix_fmt=frame.format.name,
            time_base=str(TIME_BASE),
            colorspace=str(int(frame.colorspace)),
            range=str(int(frame.color_range)),
        )
        graph.link_nodes(source, *(graph.add(name, arguments) for name, arguments in filters), graph.add("buffersink"))
        graph.configure()
        return graph


def _through(graph: Graph, frame: av.VideoFrame | None) -> Iterator[av.VideoFrame]:
    graph.vpush(frame)
    while True:
        try:
            yield graph.vpull()
        except av.BlockingIOError, av.EOFError:
            return


def _turns(frame: av.VideoFrame) -> list[Filter]:
    """The display matrix as filters. A rotation angle alone would take a mirrored video for an upside-down one."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return []
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
    sideways = abs(b) > abs(a)
    across, down = (c, b) if sideways else (a, d)
    filters: list[Filter] = []
    if sideways:
        filters.append(("transpose", "cclock_flip"))
    if across < 0:
        filters.append(("hflip", None))
    if down < 0:
        filters.append(("vflip", None))
    return filters
