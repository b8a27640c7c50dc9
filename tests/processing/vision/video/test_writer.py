import av
import numpy as np
import pytest

from tests import needs
from tests.clips import decoded, ffmpeg

from .recordings import cleaned, likeness

pytestmark = pytest.mark.slow


@pytest.fixture(
    scope="module",
    params=[
        "h264_rot180.mp4",
        "hevc_10bit_rot90.MOV",
        "mpeg4_mp3.avi",
        "variable_frame_rate.mp4",
        "vp9_10bit.webm",
        "vp9_odd_161x121.webm",
    ],
)
def camera_file(request):
    return needs.shared(f"formats/{request.param}")


@pytest.fixture(scope="module")
def clean_copy(camera_file, tmp_path_factory):
    return cleaned(camera_file, tmp_path_factory.mktemp("clean"))


def test_a_camera_file_comes_out_as_a_player_shows_it(camera_file, clean_copy, tmp_path):
    ours = decoded(clean_copy)
    theirs = decoded(ffmpeg("-i", camera_file, "-update", 1, tmp_path / "player.bmp"))
    assert np.allclose(ours[0][1].shape, theirs[0][1].shape, atol=1)
    assert likeness(ours[-1][1], theirs[0][1]) > 0.9


def test_each_frame_keeps_its_time(camera_file, clean_copy):
    originals = np.array([time for time, _ in decoded(camera_file)])
    assert [time for time, _ in decoded(clean_copy)] == pytest.approx(originals - originals[0], abs=0.001)


def test_the_copy_is_plain_h264_without_the_cameras_metadata(clean_copy):
    with av.open(str(clean_copy)) as container:
        (stream,) = container.streams
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt, codec.profile) == ("h264", "yuv420p", "High")
        assert codec.color_trc not in (16, 18)
        assert set(container.metadata) <= {"major_brand", "minor_version", "compatible_brands", "encoder"}
        assert next(container.decode(stream)).rotation == 0


def test_the_index_comes_before_the_frames(clean_copy):
    content = clean_copy.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
