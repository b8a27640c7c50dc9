import numpy as np
import pytest

from processing.vision.scene.encoding import Fitter, encode, training_hint

from .pictures import box, picture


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
