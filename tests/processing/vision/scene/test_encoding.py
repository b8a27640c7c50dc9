import numpy as np
import pytest

from processing.vision.scene.boxes import overlap
from processing.vision.scene.dataset import find_clips
from processing.vision.scene.encoding import Fitter, encode, training_hint
from processing.vision.scene.examples import Examples, StoredClip, input_size, store_clip
from processing.vision.scene.sequence import ClipState

from .pictures import box, labelled_clip, picture


def test_red_is_grey_green_is_large_change_and_blue_is_the_last_boxes():
    now = np.full((40, 60, 3), (200, 100, 0), np.uint8)
    before = now.copy()
    before[:10] += 10
    before[30:] += 11
    red, green, blue = np.moveaxis(encode(now, before, [box("bed", 30, 20, 20, 10)]), 2, 0)
    assert (abs(red - (0.299 * 200 + 0.587 * 100)) < 1).all()
    assert (green[30:] == 255).all() and not green[:30].any()
    assert (blue[15:26, 20:41] == 32).all() and blue.sum() == 32 * 11 * 21
    assert not encode(now, None, [])[..., 1:].any()


def test_fitting_keeps_the_channel_order_and_the_shape():
    fitted = Fitter((64, 64))(picture(np.full((100, 200, 3), (200, 100, 20), np.uint8)))
    assert fitted[:32].reshape(-1, 3).mean(axis=0) == pytest.approx((200, 100, 20), abs=4)
    assert not fitted[32:].any()


@pytest.mark.parametrize(("side", "longest"), [(640, 10), (320, 5)])
def test_training_hints_follow_the_papers_shares(side, longest):
    rng, previous = np.random.default_rng(0), [box("bed"), box("staff")]
    hints = [training_hint(previous, side, rng) for _ in range(5000)]
    moves = np.array([np.hypot(*(each.corners - previous[0].corners)[0]) for hint in hints for each in hint])
    assert np.mean([bool(hint) for hint in hints]) == pytest.approx(0.5 * 0.8, abs=0.02)
    assert np.mean(moves > 0) == pytest.approx(0.6, abs=0.03)
    assert 0.98 * longest < moves.max() <= longest


def test_only_confident_boxes_are_fed_back_and_duplicates_are_dropped():
    rows = [(10, 10, 8, 8, 0.9, 0, 0, 0, 0), (11, 10, 8, 8, 0.8, 0, 0, 0, 0), (30, 10, 8, 8, 0, 0.2, 0, 0, 0)]
    state = ClipState("encoded", least_score=0.01)
    found = state.boxes_from(np.array([*rows, (np.nan, 1, 1, 1, 1, 1, 1, 1, 0)]).T)
    assert [(each.label, each.score) for each in found] == [("bed", 0.9), ("staff", 0.2)]
    blue = state.input_for(np.zeros((20, 40, 3), np.uint8))[..., 2]
    assert (blue[10, 10], blue[10, 30]) == (32, 0)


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


def test_stored_clips_are_scaled_with_their_labels_and_can_be_blurred(tmp_path):
    labelled_clip(tmp_path / "data/a.mp4", [False, True])
    (clip,) = find_clips(tmp_path / "data")
    assert input_size(clip, 320) == (320, 224)
    steepest = []
    for blur in (False, True):
        stored = store_clip(clip, tmp_path, (128, 96), blur)
        steepest.append(np.diff(stored.picture(1)[40, :, 0].astype(int)).max())
    assert steepest[1] < steepest[0] / 2
    assert overlap(stored.boxes[1][2], box("staff", 112, 36, 24, 56)) > 0.99
