import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from processing.vision.scene.dataset import Clip, find_clips, sample_frames, samples, split_clips
from processing.vision.scene.labels import BadLabels

from .pictures import labelled_clip

quick = settings(max_examples=50, derandomize=True, deadline=None)


@quick
@given(st.lists(st.integers(1, 4), min_size=3, max_size=40), st.integers(0, 99))
def test_no_patient_is_on_two_sides_of_the_split(counts, seed):
    clips = [Clip(Path(), Path(), str(who), f"{who}-{n}") for who, count in enumerate(counts) for n in range(count)]
    parts = vars(split_clips(clips, seed)).values()
    assert all(parts) and sum(map(len, parts)) == len(clips)
    assert sum(len({clip.group for clip in part}) for part in parts) == len(counts)


@quick
@given(st.sets(st.integers(0, 200), min_size=1), st.integers(1, 12))
def test_samples_are_a_step_apart_and_end_on_a_label(labelled, step):
    chosen = sample_frames(list(labelled), step)
    assert all(step <= later - earlier < 2 * step for earlier, later in pairwise(chosen))
    assert min(labelled) in chosen and chosen[-1] in labelled


def test_a_fast_video_is_sampled_five_times_a_second(tmp_path):
    labelled_clip(tmp_path / "ann/a.mp4", [False] * 16, rate=25)
    (clip,) = find_clips(tmp_path)
    assert clip.group == "ann"
    assert [picture.time for picture, _ in samples(clip, 0.2, blur=False)] == [0, 0.2, 0.4, 0.6]


def test_a_folder_without_videos_is_refused(tmp_path):
    with pytest.raises(BadLabels, match="holds no videos"):
        find_clips(tmp_path)


@pytest.fixture
def two_clips(tmp_path):
    """One of two frames and one of four."""
    return labelled_clip(tmp_path / "a.mp4", [False] * 2), labelled_clip(tmp_path / "b.mp4", [False] * 4)


def test_two_clips_are_too_few_to_split(two_clips, tmp_path):
    with pytest.raises(BadLabels, match="there are 2"):
        split_clips(find_clips(tmp_path))


def test_labels_past_the_videos_end_are_refused(two_clips, tmp_path):
    short, long = two_clips
    shutil.copy(long.with_suffix(".xml"), short.with_suffix(".xml"))
    with pytest.raises(BadLabels, match="labels frame 3, but the video ends at frame 1"):
        list(samples(find_clips(tmp_path)[0], 0.2, blur=False))


def test_a_copy_of_a_video_is_refused(two_clips, tmp_path):
    shutil.copy(*two_clips)
    with pytest.raises(BadLabels, match="is a copy of"):
        find_clips(tmp_path)


def test_a_video_without_labels_is_refused(two_clips, tmp_path):
    (tmp_path / "a.xml").unlink()
    with pytest.raises(BadLabels, match=r"exactly one of a\.xml"):
        find_clips(tmp_path)
