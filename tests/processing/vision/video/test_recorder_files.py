"""Files as recorders write them: with no container, with damage, or with a clock that jumps."""

import av
import cv2
import numpy as np
import pytest

from processing.vision.alarms.profiles import StableProfile
from processing.vision.pipeline import Outputs, analyze
from processing.vision.pose.estimator import Replay
from processing.vision.video.clock import WRAP_SECONDS
from processing.vision.video.motion import Segment, cut, find_motion
from processing.vision.video.probe import BadVideo
from processing.vision.video.reader import VideoReader
from tests import needs
from tests.clips import decoded, ffmpeg, joined, restamped

from .test_video_files import PATTERN, cleaned

HEVC = ["-c:v", "libx265", "-x265-params", "log-level=0"]


def times(path, threads=1):
    with VideoReader.from_file(path, threads=threads) as reader:
        return [picture.time for picture in reader]


def counting(path, *options, first=0, seconds=20):
    """Ten frames a second, of which each is one grey level brighter than the last, starting again after 200."""
    source = f"color=size=64x48:rate=10:duration={seconds},geq=lum='20+mod(N+{first},200)':cb=128:cr=128"
    return ffmpeg("-f", "lavfi", "-i", source, "-c:v", "libx264", "-crf", 5, "-g", 20, *options, path)


def with_zeroed_packets(path, which):
    with av.open(str(path)) as container:
        places = [(packet.pos, packet.size) for packet in container.demux(video=0) if packet.size]
    content = bytearray(path.read_bytes())
    for start, size in places[which]:
        content[start : start + size] = bytes(size)
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("options", [["-f", "h264"], [*HEVC, "-f", "hevc"]], ids=["h264", "hevc"])
def test_a_raw_stream_is_read_at_its_own_rate_whatever_its_name(options, tmp_path):
    assert times(ffmpeg(*PATTERN, *options, tmp_path / "upload")) == pytest.approx(np.arange(30) / 10, abs=1e-3)


def test_glances_at_a_raw_stream_keep_its_time(tmp_path):
    with VideoReader.from_file(counting(tmp_path / "a.264")) as reader:
        seen = [(picture.time, (picture.planes[0].mean() - 20) / 10) for picture in reader.glances(1)]
    assert len(seen) >= 19
    assert all(time == pytest.approx(shown, abs=0.8) for time, shown in seen)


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


def clock_that_restarts(folder, first_offset):
    first = counting(folder / "1.ts", "-output_ts_offset", first_offset)
    return joined(folder / "a.ts", first, counting(folder / "2.ts", first=100))


@pytest.mark.parametrize(
    ("make", "second_half"),
    [
        (lambda folder: clock_that_restarts(folder, 0), 100),
        (lambda folder: clock_that_restarts(folder, 20 * 3600), 100),
        (lambda folder: counting(folder / "a.ts", "-output_ts_offset", float(WRAP_SECONDS - 21), seconds=40), 0),
        (lambda folder: counting(folder / "a.264", seconds=40), 0),
        (lambda folder: counting(folder / "a.mp4", seconds=40), 0),
    ],
    ids=["restarts", "restarts after 20 hours", "wraps", "has no clock", "runs on"],
)
def test_a_recording_is_cut_at_the_right_frames_whatever_its_clock_does(make, second_half, tmp_path):
    recording = make(tmp_path)
    assert times(recording) == pytest.approx(np.arange(400) / 10, abs=1e-3)
    clips = {
        Segment(1, 2): tmp_path / "1.mp4",
        Segment(33, 35): tmp_path / "2.mp4",
        Segment(35, 36): tmp_path / "3.mp4",
    }
    assert list(cut(recording, clips)) == list(clips)
    expected = [range(10, 20), *((np.arange(*frames) + second_half) % 200 for frames in ((130, 150), (150, 160)))]
    for path, frames in zip(clips.values(), expected, strict=True):
        with VideoReader.from_file(path) as reader:
            assert [picture.planes[0].mean() - 20 for picture in reader] == pytest.approx(list(frames), abs=1.5)


def test_one_damaged_timestamp_makes_no_gap(tmp_path):
    video = counting(tmp_path / "a.ts", "-bf", 0)
    content = bytearray(video.read_bytes())
    header = content.index(b"\x00\x00\x01\xe0", len(content) // 2)
    content[header + 9] |= 0b100  # the timestamp's second bit, worth 6.6 hours
    video.write_bytes(content)
    assert times(video) == pytest.approx(np.arange(200) / 10, abs=1e-3)


def test_a_dropout_is_in_no_clip(tmp_path):
    moving = ffmpeg(*PATTERN, "-vf", "scroll=h=0.002", "-bf", 0, tmp_path / "a.mp4")
    recording = restamped(moving, tmp_path / "b.mp4", lambda seconds: seconds + 600 * (seconds >= 1.5))
    assert np.ravel(find_motion(recording, padding=10)) == pytest.approx([0, 1.5, 601.5, 603], abs=0.2)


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


@pytest.mark.parametrize("transfer", ["arib-std-b67", "smpte2084"], ids=["HLG", "PQ"])
def test_hdr_highlights_stay_apart(transfer, tmp_path):
    signal = "if(lt(X,64),0.25,if(lt(X,128),0.75,if(lt(X,192),0.85,1)))"
    bands = f"color=size=256x64:duration=0.1,format=yuv420p10le,geq=cb=512:cr=512:lum='64+876*{signal}'"
    colours = ["-color_trc", transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc"]
    with VideoReader.from_file(ffmpeg("-f", "lavfi", "-i", bands, *HEVC, *colours, tmp_path / "a.mp4")) as reader:
        luma = next(iter(reader)).planes[0][32, 32::64].astype(int)
    assert min(np.diff(luma)) >= 15
    assert 40 < luma[0] < 90
    assert 225 < luma[-1] <= 236


@pytest.mark.parametrize("name", ["raw_stream.264", "one_bad_packet.mp4"])
def test_the_reach_is_found_in_a_cameras_file(name):
    found = analyze(needs.shared(f"cameras/{name}"), StableProfile(), Outputs()).summary
    assert found["collision"]["episodes"][0]["start"] == pytest.approx(4.2, abs=0.3)


def test_both_visits_are_cut_from_a_recording_whose_clock_restarts(tmp_path):
    recording = needs.shared("cameras/clock_restarts.ts")
    visits = [segment for segment in find_motion(recording, padding=0) if segment.end - segment.start > 2]
    assert np.ravel(visits) == pytest.approx([5, 17, 28, 41], abs=1.5)
    list(cut(recording, {visit: tmp_path / f"{number}.mp4" for number, visit in enumerate(visits)}))
    source = decoded(recording)
    for number, visit in enumerate(visits):
        assert cv2.PSNR(decoded(tmp_path / f"{number}.mp4")[20][1], source[round(visit.start * 10) + 20][1]) > 35


@pytest.mark.parametrize("threads", [1, 4])
def test_a_bad_packet_of_hevc_does_not_cost_the_frames_that_depend_on_it(threads, tmp_path):
    video = counting(tmp_path / "a.mp4", *HEVC, "-g", 250, "-x265-params", "log-level=0:bframes=0:scenecut=0")
    assert len(times(with_zeroed_packets(video, slice(9, 10)), threads)) == 199


def test_joined_pieces_may_number_their_streams_differently(tmp_path):
    pieces = counting(tmp_path / "1.ts"), counting(tmp_path / "2.ts", "-mpegts_start_pid", 512)
    assert times(joined(tmp_path / "a.ts", *pieces)) == pytest.approx(np.arange(400) / 10, abs=1e-3)
