import math

import pytest

from evaluation.demo.ward.options import BEHAVIOURS, LIGHTS, STAFF_MODES
from evaluation.demo.ward.scene import make_scene

SEEDED = ("behaviour", "staff", "skin_tone", "light", "bed_angle")


@pytest.mark.parametrize(("name", "value"), list(zip(SEEDED, ("empty", "presence", 0, "night", 0), strict=True)))
def test_fixing_one_option_leaves_the_others(name, value):
    for seed in range(20):
        free, scene = make_scene(seed), make_scene(seed, **{name: value})
        for option in SEEDED:
            assert getattr(scene, option) == (value if option == name else getattr(free, option))


def test_seeds_cover_every_option_but_the_empty_bed():
    scenes = [make_scene(seed) for seed in range(150)]
    assert {scene.behaviour for scene in scenes} == set(BEHAVIOURS) - {"empty"}
    assert {scene.staff for scene in scenes} == set(STAFF_MODES)
    assert {scene.light for scene in scenes} == set(LIGHTS)
    assert {scene.skin_tone for scene in scenes} == set(range(6))
    assert {scene.truth.hand for scene in scenes} == {"left", "right", None}
    assert 5 < sum(abs(scene.bed_angle) > 80 for scene in scenes) < 45


@pytest.mark.parametrize(
    "bad",
    [
        {"behaviour": "dancing"},
        {"staff": "many"},
        {"light": "disco"},
        {"skin_tone": 6},
        {"bed_angle": math.nan},
        {"duration": math.inf},
        {"fps": 0},
        {"size": (0, 100)},
        {"seed": -1},
    ],
)
def test_a_bad_option_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        make_scene(**{"seed": 0, **bad})
