"""Opening a video file safely, and refusing what is not one with the cause."""

import math
import warnings
from dataclasses import dataclass
from pathlib import Path

import av
from av.container import InputContainer
from av.format import Flags
from av.video.stream import VideoStream

MAX_BYTES = 100 * 1024**3
MAX_SECONDS = 4 * 3600
MAX_RECORDING_SECONDS = 48 * 3600  # for a recording that is only blurred, or cut into clips
MAX_SIDE = 8192  # pixels
MIN_SIDE = 32  # pixels
LIMITS = f"{MAX_BYTES // 1024**3} GB, {MAX_SECONDS // 3600} hours and {MAX_SIDE} pixels a side"

# FFmpeg picks a demuxer by content. Playlists would read other files, and pictures would pass as video.
CONTAINERS = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,mxf,dv,h264,hevc,mp3,wav,flac,aac"
# FFmpeg takes any step back for a wrap of the clock, which turns a restart into a gap of many hours.
# It also takes a joined file whose pieces number their streams differently for several videos.
AS_ONE_RECORDING = {"correct_ts_overflow": "0", "merge_pmt_versions": "1"}
# The options are given before the format is known, so some are for another.
warnings.filterwarnings("ignore", "The demuxer did not use", av.UnusedOptionWarning)


class BadVideo(Exception):
    """The file cannot be used. The message names the cause, for the person who supplied it."""


@dataclass(frozen=True)
class OpenedVideo:
    """A video whose header has been read and accepted, ready for a `VideoReader`."""

    container: InputContainer
    stream: VideoStream
    declared_seconds: float | None
    longest_seconds: float = math.inf
    size_bytes: int | None = None  # none for a live stream

    @property
    def promised_seconds(self) -> float | None:
        """The length that a header states. A transport stream has none: its declared length is a guess."""
        return None if Flags.ts_discont in Flags(self.container.format.flags) else self.declared_seconds


def check_size(size_bytes: int) -> None:
    """Raises BadVideo for a file that is empty or larger than MAX_BYTES."""
    if size_bytes == 0:
        raise BadVideo("The file is empty.")
    if size_bytes > MAX_BYTES:
        raise BadVideo(f"The file is too large. The limits are {LIMITS}.")


def check_length(seconds: float, longest: float) -> None:
    """Raises BadVideo if `seconds` is more than `longest`."""
    if seconds > longest:
        raise BadVideo(
            f"The video is too long. The limit is {MAX_SECONDS // 3600} hours, "
            f"or {MAX_RECORDING_SECONDS // 3600} for a recording that is cut into clips."
        )


def open_video(path: Path, *, longest_seconds: float = MAX_SECONDS) -> OpenedVideo:
    """Opens a file and reads its header. The caller closes the container.

    Raises BadVideo if it is missing, unreadable, not a video, or beyond the limits.
    """
    if not path.is_file():
        raise BadVideo("This is a folder, not a video file." if path.is_dir() else "There is no such file.")
    check_size(path.stat().st_size)
    try:
        # An absolute path keeps a name such as "http:x" from being taken as a protocol.
        options = {"format_whitelist": CONTAINERS} | AS_ONE_RECORDING
        container = av.open(str(path.resolve()), container_options=options)
    except PermissionError as error:
        raise BadVideo("You have no permission to read the file.") from error
    except av.FFmpegError as error:
        raise BadVideo(_why_unreadable(path)) from error
    try:
        stream = best_stream(container)
        opened = OpenedVideo(
            container, stream, declared_seconds(container, stream), longest_seconds, path.stat().st_size
        )
        check_length(opened.promised_seconds or 0, longest_seconds)
    except BadVideo:
        container.close()
        raise
    return opened


def best_stream(container: InputContainer) -> VideoStream:
    """The container's main video stream. Raises BadVideo if there is none, or its codec or size is unusable."""
    stream = container.streams.best("video")
    if not isinstance(stream, VideoStream) or stream.disposition & av.stream.Disposition.attached_pic:
        raise BadVideo("The file holds only audio." if container.streams.audio else "The file holds no video.")
    if stream.codec_context is None:
        raise BadVideo("The video uses a codec that cannot be decoded. Export it as H.264.")
    width, height = stream.codec_context.width, stream.codec_context.height
    if not width:
        raise BadVideo("The file is cut off or damaged: its video has no picture size.")
    if max(width, height) > MAX_SIDE:
        raise BadVideo(f"The resolution, {width}x{height}, is too high. The limits are {LIMITS}.")
    if min(width, height) < MIN_SIDE:
        raise BadVideo(f"The resolution, {width}x{height}, is under {MIN_SIDE} pixels a side.")
    return stream


def declared_seconds(container: InputContainer, stream: VideoStream) -> float | None:
    """The video's length as the file declares it, or None if it does not."""
    if container.format.name == "avi" and stream.frames and stream.time_base:
        # FFmpeg shrinks a cut-off AVI's duration to fit; the header's frame count tells what was written.
        return float(stream.frames * stream.time_base)
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return container.duration / av.time_base if container.duration else None


def _why_unreadable(path: Path) -> str:
    with path.open("rb") as file:
        head = file.read(12)
    if head[4:8] == b"ftyp" or head[:4] == b"\x1aE\xdf\xa3" or head[8:] == b"AVI ":
        return "The file is cut off or damaged: it starts like a video, but its index is missing. Copy it again."
    return "The file is not a video, whatever its name says. Pictures, GIFs, playlists and documents are not accepted."
