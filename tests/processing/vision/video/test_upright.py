import av
import numpy as np
import pytest

from processing.vision.video.reader import VideoReader
from tests.clips import decoded, ffmpeg

from .recordings import HEVC, PATTERN, cleaned, likeness

pytestmark = pytest.mark.slow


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
