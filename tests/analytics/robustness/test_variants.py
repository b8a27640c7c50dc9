"""The variations of a profile that a robustness analysis tries."""

from collections import Counter
from itertools import product

import pytest

from analytics.robustness.variants import variants_of
from processing.vision.alarms.profiles import PaperProfile, StableProfile

PAPER, STABLE = PaperProfile(), StableProfile()
RELATIVE_GRID = "Relative λ = 2, fold"
for_both_methods = pytest.mark.parametrize("profile", [PAPER, STABLE], ids=lambda profile: profile.method)


def group_of(profile, group):
    return [variant for variant in variants_of(profile, downscale=True) if variant.group == group]


@pytest.mark.parametrize(
    ("profile", "sizes"),
    [
        (PAPER, {"baseline": 1, "radii": 4, "Fold": 27, RELATIVE_GRID: 27, "curve": 12}),
        (STABLE, {"baseline": 1, "radii": 4, "Fold": 27, "curve": 12}),
    ],
    ids=["paper", "stable"],
)
def test_only_a_method_with_radii_in_pixels_gets_a_second_grid(profile, sizes):
    assert Counter(variant.group for variant in variants_of(profile, downscale=False)) == sizes


@pytest.mark.parametrize("profile", [PaperProfile(hold=2), StableProfile(hold=2)], ids=["paper", "stable"])
def test_the_profile_comes_first_and_every_variant_keeps_its_other_values(profile):
    variants = variants_of(profile, downscale=True)
    assert variants[0] == ("baseline", "Unchanged", profile)
    assert {variant.profile.hold for variant in variants} == {2}


def test_the_paper_methods_radii_are_made_relative_at_four_scales():
    assert {variant.name: variant.profile for variant in group_of(PAPER, "radii")} == {
        "Relative radii, λ = 1": PaperProfile(radii="relative", relative_scale=1),
        "Relative radii, λ = 1.5": PaperProfile(radii="relative", relative_scale=1.5),
        "Relative radii, λ = 2": PaperProfile(radii="relative", relative_scale=2),
        "Relative radii, λ = 2.5": PaperProfile(radii="relative", relative_scale=2.5),
    }


def test_the_stable_methods_zone_and_hand_radii_are_scaled_together():
    radii = {name: (varied.zones[0].radius, varied.hand_radius) for _, name, varied in group_of(STABLE, "radii")}
    assert radii == {
        "Radii ×0.5": pytest.approx((0.25, 0.15)),
        "Radii ×0.75": pytest.approx((0.375, 0.225)),
        "Radii ×1": pytest.approx((0.5, 0.3)),
        "Radii ×1.25": pytest.approx((0.625, 0.375)),
    }


@pytest.mark.parametrize(
    ("profile", "speeds", "visibilities", "hand_radii"),
    [
        (PAPER, (0.162, 0.18, 0.198), (0.63, 0.7, 0.77), (90, 100, 110)),
        (STABLE, (1.62, 1.8, 1.98), (0.45, 0.5, 0.55), (0.27, 0.3, 0.33)),
    ],
    ids=["paper", "stable"],
)
def test_the_grid_moves_speed_visibility_and_radii_by_a_tenth_either_way(profile, speeds, visibilities, hand_radii):
    settings = {
        (round(varied.speed_threshold, 6), round(varied.min_visibility, 6), round(varied.hand_radius, 6))
        for _, _, varied in group_of(profile, "Fold")
    }
    assert settings == set(product(speeds, visibilities, hand_radii))


@for_both_methods
def test_the_grid_has_the_smaller_changes_first(profile):
    def changes(varied):
        names = ("speed_threshold", "min_visibility", "hand_radius")
        return sum(getattr(varied, name) != getattr(profile, name) for name in names)

    assert [changes(variant.profile) for variant in group_of(profile, "Fold")] == [0] + [1] * 6 + [2] * 12 + [3] * 8


def test_a_grids_setting_is_named_by_its_values():
    assert group_of(PAPER, "Fold")[-1].name == "speed 0.198, visibility 0.77, radii ×1.1"


def test_the_second_grid_varies_relative_radii():
    radii = {(varied.radii, round(varied.relative_scale, 6)) for _, _, varied in group_of(PAPER, RELATIVE_GRID)}
    assert radii == {("relative", 1.8), ("relative", 2), ("relative", 2.2)}


@for_both_methods
def test_the_collision_curve_spans_the_scale_of_scores(profile):
    thresholds = [variant.profile.score_threshold for variant in group_of(profile, "curve")]
    assert thresholds == pytest.approx([0.05 + 0.9 * point / 11 for point in range(12)])


@for_both_methods
def test_the_agitation_curve_runs_from_a_quarter_of_the_threshold_to_three_times_it(profile):
    factors = [variant.profile.speed_threshold / profile.speed_threshold for variant in group_of(profile, "curve")]
    assert factors == pytest.approx([quarters / 4 for quarters in range(1, 13)])


@pytest.mark.parametrize(
    ("profile", "downscaled"),
    [(PAPER, PaperProfile(radii="relative", relative_scale=2)), (STABLE, STABLE)],
    ids=["paper", "stable"],
)
def test_downscaling_adds_one_variant_with_no_radii_in_pixels(profile, downscaled):
    *others, last = variants_of(profile, downscale=True)
    assert others == variants_of(profile, downscale=False)
    assert last == ("downscaled", "Downscaled to 854 pixels wide", downscaled)
