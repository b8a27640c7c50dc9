"""Pictures from a camera as they come. A reader that falls behind gets the newest and loses the rest."""

import errno
import re
import ssl
import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import av

from ..video.picture import Picture
from ..video.probe import AS_ONE_RECORDING, CONTAINERS, BadVideo, OpenedVideo, best_stream, declared_seconds, open_video
from ..video.reader import VideoReader

STREAM_ADDRESS = re.compile(r"(rtsps?|https?)://", re.IGNORECASE)
STREAM_OPTIONS = {
    "format_whitelist": f"{CONTAINERS},rtsp,sdp,hls,mpjpeg",
    "protocol_whitelist": "tcp,tls,http,https,rtp,udp,crypto",
    "rtsp_transport": "tcp",
    "analyzeduration": "500000",  # microseconds
    **AS_ONE_RECORDING,
}
TIMEOUTS = (8, 3)  # seconds to connect, and of silence
RETRY_SECONDS = 1
UNTRUSTED = (
    "the secure connection failed, perhaps because the camera's certificate is not trusted or names another host:"
    " see --ca-file and --any-certificate"
)
MOST_LAG_SECONDS = 1  # beyond this even decoding is too slow, and only keyframes are decoded until it has caught up
CLOCK_DRIFT = 0.002  # how much slower than ours a camera's clock may run without that counting as lag


@dataclass(frozen=True)
class Trust:
    """Which certificates a camera may show. FFmpeg itself takes any."""

    ca_file: Path | None = None  # by default, those of the system
    takes_any: bool = False

    @property
    def options(self) -> dict[str, str]:
        """As FFmpeg takes them."""
        ca_file = self.ca_file or ssl.get_default_verify_paths().cafile
        return {"tls_verify": str(int(not self.takes_any))} | ({"ca_file": str(ca_file)} if ca_file else {})


SYSTEM_TRUST = Trust()


@dataclass(frozen=True)
class Connected:
    """Pictures follow, of a source with this upright size in pixels."""

    source_size: tuple[int, int]


@dataclass(frozen=True)
class Lost:
    """The stream broke off or could not be opened. The feed keeps trying."""

    reason: str


Message = Picture | Connected | Lost


class Feed:
    """A stream goes on for ever, through losses. A file ends, and raises BadVideo if it is unusable."""

    def __init__(self, source: str, trust: Trust = SYSTEM_TRUST) -> None:
        self._source, self._trust = source, trust
        self._is_stream = bool(STREAM_ADDRESS.match(source))
        self._checks_certificate = source.lower().startswith(("https:", "rtsps:")) and not trust.takes_any
        self._waiting: deque[Message | Exception | None] = deque()
        self._arrival = threading.Condition()

    def __iter__(self) -> Iterator[Message]:
        threading.Thread(target=self._receive, daemon=True).start()
        while True:
            with self._arrival:
                message = self._arrival.wait_for(lambda: self._waiting).popleft()
            if isinstance(message, Exception):
                raise message
            if message is None:
                return
            yield message

    def _offer(self, message: Message | Exception | None) -> None:
        with self._arrival:
            if isinstance(message, Picture) and self._waiting and isinstance(self._waiting[-1], Picture):
                self._waiting.pop()
            self._waiting.append(message)
            self._arrival.notify()

    def _receive(self) -> None:
        while True:
            try:
                if self._play():
                    return self._offer(None)
                reason = "the stream ended"
            except Exception as error:
                if not self._is_stream:
                    return self._offer(error)
                # Never the error's own text, which quotes the address.
                reason = getattr(error, "strerror", None) or "the stream broke off or holds no video"
                if getattr(error, "errno", None) == errno.EIO and self._checks_certificate:
                    reason = UNTRUSTED  # FFmpeg has no error of its own for this.
            self._offer(Lost("timed out" if reason == "Immediate exit requested" else reason))
            time.sleep(RETRY_SECONDS)

    def _open(self) -> OpenedVideo:
        if not self._is_stream:
            return open_video(Path(self._source))
        container = av.open(self._source, container_options=STREAM_OPTIONS | self._trust.options, timeout=TIMEOUTS)
        try:
            stream = best_stream(container)
        except BadVideo:
            container.close()
            raise
        return OpenedVideo(container, stream, declared_seconds(container, stream))

    def _play(self) -> bool:
        """Returns whether the source was a recording, which has then been played to its end."""
        with VideoReader(self._open()) as reader:
            is_recording = not self._is_stream or bool(reader.declared_seconds)
            self._offer(Connected(reader.source_size))
            began = least_delay = time.monotonic()
            for picture in reader:
                now = time.monotonic()
                if reader.format_name == "mpjpeg":  # It has no timestamps, and FFmpeg assumes 25 frames a second.
                    picture = Picture(picture.frame, now - began)
                elif is_recording or reader.format_name == "hls":  # These arrive faster than they play.
                    time.sleep(max(0, began + picture.time - now))
                delay = time.monotonic() - picture.time * (1 + CLOCK_DRIFT)
                least_delay = min(least_delay, delay)
                reader.skip_to_keyframes(delay - least_delay > MOST_LAG_SECONDS)
                self._offer(picture)
            return is_recording
