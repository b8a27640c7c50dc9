import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.demo.labelled_scenes import CASES, drawn_scene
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


def test_mistakes_in_a_data_set_are_named(tmp_path):
    with pytest.raises(BadLabels, match="holds no videos"):
        find_clips(tmp_path)
    short, long = labelled_clip(tmp_path / "a.mp4", [False] * 2), labelled_clip(tmp_path / "b.mp4", [False] * 4)
    with pytest.raises(BadLabels, match="there are 2"):
        split_clips(find_clips(tmp_path))
    shutil.copy(long.with_suffix(".xml"), short.with_suffix(".xml"))
    with pytest.raises(BadLabels, match="labels frame 3, but the video ends at frame 1"):
        list(samples(find_clips(tmp_path)[0], 0.2, blur=False))
    shutil.copy(short, long)
    with pytest.raises(BadLabels, match="is a copy of"):
        find_clips(tmp_path)
    short.with_suffix(".xml").unlink()
    with pytest.raises(BadLabels, match=r"exactly one of a\.xml"):
        find_clips(tmp_path)


def test_drawn_data_takes_the_hard_cases_in_turn():
    for seed, case in enumerate(CASES):
        scene = drawn_scene(seed)
        active = {"night": scene.light == "night"} | {name: getattr(scene, name) for name in CASES[1:4]}
        assert {name for name, on in active.items() if on} == {case} - {"plain"}
