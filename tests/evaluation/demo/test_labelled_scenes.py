import pytest

from evaluation.demo.labelled_scenes import CASES, drawn_scene


@pytest.mark.parametrize(("seed", "case"), list(enumerate(CASES)))
def test_drawn_data_takes_the_hard_cases_in_turn(seed, case):
    scene = drawn_scene(seed)
    active = {"night": scene.light == "night"} | {name: getattr(scene, name) for name in CASES[1:4]}
    assert {name for name, on in active.items() if on} == {case} - {"plain"}
