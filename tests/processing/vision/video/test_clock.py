"""Frame times where a file's own are missing, uneven or damaged."""

import av
import numpy as np
import pytest

from processing.vision.video.reader import VideoReader
from tests.clips import ffmpeg

from .recordings import HEVC, PATTERN, cleaned, counting, times

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("options", [["-f", "h264"], [*HEVC, "-f", "hevc"]], ids=["h264", "hevc"])
def test_a_raw_stream_is_read_at_its_own_rate_whatever_its_name(options, tmp_path):
    assert times(ffmpeg(*PATTERN, *options, tmp_path / "upload")) == pytest.approx(np.arange(30) / 10, abs=1e-3)


def test_glances_at_a_raw_stream_keep_its_time(tmp_path):
    with VideoReader.from_file(counting(tmp_path / "a.264")) as reader:
        seen = [(picture.time, (picture.planes[0].mean() - 20) / 10) for picture in reader.glances(1)]
    assert len(seen) >= 19
    assert all(time == pytest.approx(shown, abs=0.8) for time, shown in seen)


def test_one_damaged_timestamp_makes_no_gap(tmp_path):
    video = counting(tmp_path / "a.ts", "-bf", 0)
    content = bytearray(video.read_bytes())
    header = content.index(b"\x00\x00\x01\xe0", len(content) // 2)
    content[header + 9] |= 0b100  # the timestamp's second bit, worth 6.6 hours
    video.write_bytes(content)
    assert times(video) == pytest.approx(np.arange(200) / 10, abs=1e-3)


def test_a_browsers_webm_gets_its_true_rate_and_a_level_that_phones_play(tmp_path):
    """A browser stamps frames in uneven milliseconds, and declares neither a rate nor a length."""
    video, chance = tmp_path / "a.webm", np.random.default_rng(1)
    with av.open(str(video), "w", options={"live": "1"}) as container:
        stream = container.add_stream("libvpx", rate=1000, width=640, height=480)
        for index in range(60):
            frame = av.VideoFrame.from_ndarray(np.full((480, 640, 3), index, np.uint8))
            frame.pts = round(index * 1000 / 30 + chance.integers(6))
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    with VideoReader.from_file(video) as reader:
        assert reader.rate == pytest.approx(30, abs=0.2)
    with av.open(str(cleaned(video, tmp_path))) as container:
        assert container.streams.video[0].codec_context.level <= 31
