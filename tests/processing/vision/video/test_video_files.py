import av
import numpy as np
import pytest

from processing.vision.video import probe
from processing.vision.video.probe import BadVideo
from processing.vision.video.reader import VideoReader
from processing.vision.video.writer import VideoWriter
from tests import needs
from tests.clips import decoded, ffmpeg, noise_clip

PATTERN = ["-f", "lavfi", "-i", "testsrc2=size=320x180:rate=10:duration=3"]
SOUND = ["-f", "lavfi", "-i", "sine=duration=3"]


def cleaned(source, folder):
    target = folder / "clean.mp4"
    with VideoReader.from_file(source) as reader, VideoWriter(target, size=reader.size, rate=reader.rate) as writer:
        for picture in reader:
            writer.write(picture)
    return target


def likeness(one, other):
    height, width = np.minimum(one.shape, other.shape)
    return np.corrcoef(one[:height, :width].ravel(), other[:height, :width].ravel())[0, 1]


@pytest.mark.parametrize(
    "name",
    [
        *("h264_rot180.mp4", "hevc_10bit_rot90.MOV", "mpeg4_mp3.avi"),
        *("variable_frame_rate.mp4", "vp9_10bit.webm", "vp9_odd_161x121.webm"),
    ],
)
def test_phone_and_camera_files_come_out_upright_on_time_and_plain(name, tmp_path):
    source = needs.shared(f"formats/{name}")
    clean = cleaned(source, tmp_path)
    ours, theirs = decoded(clean), decoded(ffmpeg("-i", source, "-update", 1, tmp_path / "player.bmp"))
    assert np.allclose(ours[0][1].shape, theirs[0][1].shape, atol=1)
    assert likeness(ours[-1][1], theirs[0][1]) > 0.9
    times = np.array([time for time, _ in decoded(source)])
    assert [time for time, _ in ours] == pytest.approx(times - times[0], abs=0.001)
    with av.open(str(clean)) as container:
        (stream,) = container.streams
        assert (stream.codec.name, stream.pix_fmt, stream.profile) == ("h264", "yuv420p", "High")
        assert stream.codec_context.color_trc not in (16, 18)
        assert set(container.metadata) <= {"major_brand", "minor_version", "compatible_brands", "encoder"}
        assert next(container.decode(stream)).rotation == 0
    assert clean.read_bytes().index(b"moov") < clean.read_bytes().index(b"mdat")


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_every_display_matrix_gives_what_a_player_shows(degrees, mirrored, tmp_path):
    turned = tmp_path / "turned.mp4"
    with av.open(str(ffmpeg(*PATTERN, tmp_path / "plain.mp4"))) as source, av.open(str(turned), "w") as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        stream.set_display_rotation(degrees, hflip=mirrored)
        for packet in source.demux():
            if packet.dts is not None:
                packet.stream = stream
                target.mux(packet)
    with VideoReader.from_file(turned) as reader:
        ours = next(iter(reader)).planes[0]
    theirs = decoded(ffmpeg("-i", turned, "-frames:v", 1, tmp_path / "player.png"))[0][1]
    assert ours.shape == theirs.shape
    assert likeness(ours, theirs) > 0.98


@pytest.mark.parametrize(
    ("options", "name", "shape"),
    [
        (["-vf", "setsar=2"], "anamorphic.mp4", (180, 640)),
        (
            ["-vf", "setfield=tff", "-flags", "+ildct+ilme", "-c:v", "mpeg2video", "-r", "25"],
            "interlaced.ts",
            (180, 320),
        ),
        (["-output_ts_offset", "100"], "late_start.mkv", (180, 320)),
        (["-c:v", "png"], "rgb.mov", (180, 320)),
        (["-c:v", "mjpeg"], "webcam.avi", (180, 320)),
        (["-vf", "scale=2560:1440", "-preset", "ultrafast"], "large.mp4", (1080, 1920)),
    ],
)
def test_odd_but_valid_files_keep_their_shape_and_length(options, name, shape, tmp_path):
    frames = decoded(cleaned(ffmpeg(*PATTERN, *options, tmp_path / name), tmp_path))
    assert frames[0][1].shape == shape
    assert (frames[0][0], frames[-1][0]) == pytest.approx((0, 2.9), abs=0.11)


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


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*SOUND, "-f", "mp4"], "only audio"),
        ([*SOUND, "-f", "wav"], "only audio"),
        ([*PATTERN, "-f", "gif"], "not a video"),
        ([*PATTERN, "-frames:v", 1, "-c:v", "png", "-f", "image2"], "not a video"),
        ([*PATTERN, "-frames:v", 1, "-f", "mp4"], "still picture"),
        ([*PATTERN, "-vf", "scale=8200:64", "-frames:v", 2, "-f", "mp4"], "too high"),
        ([*PATTERN, "-vf", "setpts=PTS*6000", "-fps_mode", "vfr", "-f", "matroska"], "too long"),
    ],
)
def test_other_media_named_mp4_is_refused_with_the_cause(arguments, cause, tmp_path):
    with pytest.raises(BadVideo, match=cause):
        cleaned(ffmpeg(*arguments, tmp_path / "disguised.mp4"), tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "empty"), ("hello", "not a video"), ("ffconcat version 1.0\nfile other.mp4\n", "not a video")],
)
def test_text_named_mp4_is_refused_and_reads_no_other_file(content, cause, tmp_path):
    noise_clip(tmp_path / "other.mp4")
    (tmp_path / "text.mp4").write_text(content)
    with pytest.raises(BadVideo, match=cause):
        probe.open_video(tmp_path / "text.mp4")
