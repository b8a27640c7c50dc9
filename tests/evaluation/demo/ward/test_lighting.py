import numpy as np
import pytest

from evaluation.demo.ward.scene import make_scene

from .scenes import PLAIN, SMALL


def filmed_in(light):
    return np.array(list(make_scene(7, light=light, size=SMALL, fps=5).frames()))


@pytest.fixture(scope="module")
def levels():
    """For each light but the night's, every frame's mean brightness."""
    return {light: filmed_in(light).mean(axis=(1, 2, 3)) for light in ("day", "dim", "changing")}


def test_dim_light_is_darker_than_day(levels):
    assert levels["dim"].max() < 0.7 * levels["day"].min()


def test_night_has_no_colour():
    assert np.ptp(filmed_in("night"), axis=3).max() == 0


def test_changing_light_is_switched(levels):
    assert np.abs(np.diff(levels["changing"])).max() > 30


def test_daylight_is_steady(levels):
    assert np.abs(np.diff(levels["day"])).max() < 5


def test_glare_burns_out_part_of_the_picture():
    plain, glaring = (make_scene(1, size=SMALL, glare=on, **PLAIN).frame(0) for on in (False, True))
    assert (glaring >= plain).all()
    assert (glaring.min(axis=2) > 225).mean() > (plain.min(axis=2) > 225).mean() + 0.15
