"""Files as recorders write them: damaged, cut off, or joined from pieces."""

import av
import numpy as np
import pytest

from processing.vision.alarms.profiles import StableProfile
from processing.vision.pipeline import Outputs, analyze
from processing.vision.pose.estimator import Replay
from processing.vision.video.probe import BadVideo
from tests import needs
from tests.clips import decoded, ffmpeg, joined

from .recordings import HEVC, PATTERN, SOUND, cleaned, counting, times

pytestmark = pytest.mark.slow


def test_sound_that_outlasts_the_picture_is_not_a_cut_off_file(tmp_path):
    source = ffmpeg(*PATTERN, "-f", "lavfi", "-i", "sine=duration=6", "-metadata", "title=Bed 4", tmp_path / "a.mkv")
    clean = cleaned(source, tmp_path)
    assert len(decoded(clean)) == 30
    assert b"Bed 4" not in clean.read_bytes()


@pytest.mark.parametrize("ending", [["a.mp4"], ["-movflags", "+faststart", "a.mp4"], ["a.mkv"], ["a.avi"]])
def test_a_cut_off_file_is_named_as_such(ending, tmp_path):
    path = ffmpeg(*PATTERN, *SOUND, *ending[:-1], tmp_path / ending[-1])
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 5])
    with pytest.raises(BadVideo, match="cut off"):
        cleaned(path, tmp_path)


def with_zeroed_packets(path, which):
    with av.open(str(path)) as container:
        places = [(packet.pos, packet.size) for packet in container.demux(video=0) if packet.size]
    content = bytearray(path.read_bytes())
    for start, size in places[which]:
        content[start : start + size] = bytes(size)
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("threads", [1, 4])
def test_a_bad_packet_costs_only_its_frame(threads, tmp_path):
    video = with_zeroed_packets(counting(tmp_path / "a.mp4", "-bf", 0), slice(41, 42))
    assert times(video, threads) == pytest.approx(np.delete(np.arange(200), 41) / 10)


def test_a_bad_packet_near_the_end_leaves_landmarks_that_fit_any_decoder(tmp_path):
    video = with_zeroed_packets(counting(tmp_path / "a.mp4", "-bf", 0), slice(197, 198))
    first = analyze(video, StableProfile(), Outputs(), threads=4)
    again = analyze(video, StableProfile(), Outputs(tmp_path / "overlay.mp4"), pose=Replay(first.track, ""))
    assert (first.track.duration, again.track.duration) == pytest.approx((20, 20), abs=0.35)


def test_a_file_whose_end_was_never_written_is_cut_off(tmp_path):
    with pytest.raises(BadVideo, match="cut off"):
        times(with_zeroed_packets(counting(tmp_path / "a.mp4"), slice(150, None)))


def test_a_file_that_lacks_only_its_last_bytes_is_cut_off(tmp_path):
    video = ffmpeg(*PATTERN, "-movflags", "+faststart", tmp_path / "a.mp4")
    video.write_bytes(video.read_bytes()[:-20])
    with pytest.raises(BadVideo, match="cut off"):
        times(video)


@pytest.mark.parametrize("name", ["raw_stream.264", "one_bad_packet.mp4"])
def test_the_reach_is_found_in_a_cameras_file(name):
    found = analyze(needs.shared(f"cameras/{name}"), StableProfile(), Outputs()).summary
    assert found["collision"]["episodes"][0]["start"] == pytest.approx(4.2, abs=0.3)


@pytest.mark.parametrize("threads", [1, 4])
def test_a_bad_packet_of_hevc_does_not_cost_the_frames_that_depend_on_it(threads, tmp_path):
    video = counting(tmp_path / "a.mp4", *HEVC, "-g", 250, "-x265-params", "log-level=0:bframes=0:scenecut=0")
    assert len(times(with_zeroed_packets(video, slice(9, 10)), threads)) == 199


def test_joined_pieces_may_number_their_streams_differently(tmp_path):
    pieces = counting(tmp_path / "1.ts"), counting(tmp_path / "2.ts", "-mpegts_start_pid", 512)
    assert times(joined(tmp_path / "a.ts", *pieces)) == pytest.approx(np.arange(400) / 10, abs=1e-3)
