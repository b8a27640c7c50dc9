"""The variations of a profile that the robustness analysis tries."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from processing.vision.alarms.profiles import PaperProfile, Profile

RELATIVE_SCALES = (1, 1.5, 2, 2.5)
USUAL_SCALE = 2
NUDGES = (1, 0.9, 1.1)
DOWNSCALED_SIDE = 854  # pixels, which makes 1280x720 into 854x480
CURVE_POINTS = 12


class Variant(NamedTuple):
    group: str
    name: str
    profile: Profile


def _with(profile: Profile, **values: Any) -> Profile:
    return profile.model_copy(update=values)


def _radii_times(profile: Profile, factor: float) -> Profile:
    if isinstance(profile, PaperProfile):
        names = ("mouth_radius", "hand_radius", "relative_scale")
        return _with(profile, **{name: getattr(profile, name) * factor for name in names})
    zones = tuple(zone.model_copy(update={"radius": zone.radius * factor}) for zone in profile.zones)
    return _with(profile, zones=zones, hand_radius=profile.hand_radius * factor)


def for_downscaling(profile: Profile) -> Profile:
    """Radii in pixels would mean something else in a smaller picture, so the paper uses relative ones there."""
    return (
        _with(profile, radii="relative", relative_scale=USUAL_SCALE) if isinstance(profile, PaperProfile) else profile
    )


def _grid(group: str, profile: Profile) -> list[Variant]:
    """27 settings, those nearest the profile first, so that a tie goes to the smaller change."""
    variants = []
    for speed, visibility, radii in sorted(product(NUDGES, repeat=3), key=lambda nudges: -nudges.count(1)):
        nudged = _with(
            profile, speed_threshold=profile.speed_threshold * speed, min_visibility=profile.min_visibility * visibility
        )
        name = f"speed {nudged.speed_threshold:.3g}, visibility {nudged.min_visibility:.2g}, radii ×{radii:g}"
        variants.append(Variant(group, name, _radii_times(nudged, radii)))
    return variants


def variants_of(profile: Profile) -> list[Variant]:
    variants = [Variant("baseline", "Unchanged", profile)]
    if isinstance(profile, PaperProfile):
        variants += [
            Variant("radii", f"Relative radii, λ = {scale:g}", _with(profile, radii="relative", relative_scale=scale))
            for scale in RELATIVE_SCALES
        ]
        variants += _grid("Fold", profile) + _grid(f"Relative λ = {USUAL_SCALE}, fold", for_downscaling(profile))
    else:
        factors = [scale / USUAL_SCALE for scale in RELATIVE_SCALES]
        variants += [Variant("radii", f"Radii ×{factor:g}", _radii_times(profile, factor)) for factor in factors]
        variants += _grid("Fold", profile)
    # Neither alarm depends on the other's threshold, so one rescoring gives a point on both curves.
    scores, speeds = np.linspace(0.05, 0.95, CURVE_POINTS), np.linspace(0.25, 3, CURVE_POINTS) * profile.speed_threshold
    return variants + [
        Variant("curve", "", _with(profile, score_threshold=score, speed_threshold=speed))
        for score, speed in zip(scores.tolist(), speeds.tolist(), strict=True)
    ]
