import numpy as np
import pytest

from processing.vision.scene.boxes import overlap
from processing.vision.scene.dataset import find_clips
from processing.vision.scene.examples import Examples, StoredClip, input_size, store_clip

from .pictures import box, labelled_clip


def test_augmented_examples_keep_the_encoding_exact_and_the_boxes_on_their_objects(tmp_path):
    pictures = np.zeros((2, 96, 160, 3), np.uint8)
    pictures[1, 38:58, 50:90] = 200
    pictures.tofile(tmp_path / "clip")
    clip = StoredClip(tmp_path / "clip", (160, 96), [[box("bed", 110, 48)], [box("staff", 70, 48, 40, 20)]])
    examples, blues = Examples([clip], "encoded", seed=0), set()
    for epoch in range(30):
        image, (target,) = examples[epoch, 1]
        rows, columns = np.nonzero(image[..., 0] > 100)
        assert target.rectangle[0] == pytest.approx((columns.mean(), rows.mean()), abs=1.5)
        assert image[..., 0].max() == 200 and set(np.unique(image[..., 1])) == {0, 255}
        assert not image[rows, columns, 2].any()  # blue shows the previous boxes, not the answer
        blues |= {tuple(np.unique(image[..., 2]))}
    assert blues == {(0,), (0, 32)}
    assert (examples[3, 1][0] == examples[3, 1][0]).all()


@pytest.fixture
def clip(tmp_path):
    labelled_clip(tmp_path / "data/a.mp4", [False, True])
    (found,) = find_clips(tmp_path / "data")
    return found


def test_the_input_takes_the_clips_shape(clip):
    assert input_size(clip, 320) == (320, 224)


def test_a_stored_clips_labels_are_scaled_with_it(clip, tmp_path):
    stored = store_clip(clip, tmp_path, (128, 96), blur=True)
    assert overlap(stored.boxes[1][2], box("staff", 112, 36, 24, 56)) > 0.99


def test_a_stored_clip_can_be_blurred(clip, tmp_path):
    def steepest_edge(blur):
        stored = store_clip(clip, tmp_path, (128, 96), blur)
        return np.diff(stored.picture(1)[40, :, 0].astype(int)).max()

    assert steepest_edge(blur=True) < steepest_edge(blur=False) / 2
