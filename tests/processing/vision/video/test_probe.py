import pytest

from processing.vision.video import probe
from processing.vision.video.probe import BadVideo
from tests.clips import ffmpeg, noise_clip

from .recordings import PATTERN, SOUND, cleaned


@pytest.mark.slow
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
