"""The variations of a profile that a robustness analysis tries, and what it stores of each."""

from itertools import product
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from processing.vision.alarms.events import ALARM, QUIET, UNOBSERVABLE, Event
from processing.vision.alarms.profiles import Profile

# A variant's group says how the report uses it. Any other group is a grid for the three-fold search, and is its title.
BASELINE, RADII, DOWNSCALED, CURVE = "baseline", "radii", "downscaled", "curve"

RELATIVE_SCALES = (1, 1.5, 2, 2.5)  # the paper's λ
USUAL_SCALE = 2
NUDGES = (1, 0.9, 1.1)
DOWNSCALED_SIDE = 854  # pixels, which makes 1280x720 into 854x480
CURVE_POINTS = 12
VERDICTS_BY_LETTER = {verdict[0]: verdict for verdict in (ALARM, QUIET, UNOBSERVABLE)}


class Variant(NamedTuple):
    """One variation of a profile."""

    group: str
    name: str
    profile: Profile


class ScoredVariant(BaseModel):
    """A variant's verdicts on a study's clips. It has no metrics, so that those follow the labels as they change."""

    group: str
    name: str
    thresholds: dict[str, float]  # by event, for those that the profile looks for
    verdicts: dict[str, str]  # by event, the first letter of each clip's verdict in turn

    def verdicts_on(self, event_key: str) -> list[str]:
        """Each clip's verdict on the event, spelled out."""
        return [VERDICTS_BY_LETTER[letter] for letter in self.verdicts[event_key]]


def variants_of(profile: Profile, *, downscale: bool) -> list[Variant]:
    """The profile itself, then its other radii, its grids, its curves' points and, on request, its downscaling."""
    # Radii in pixels would mean something else in a smaller picture, so the paper uses relative ones there.
    relative = profile.with_relative_radii(USUAL_SCALE)
    variants = [Variant(BASELINE, "Unchanged", profile), *_other_radii(profile), *_grid("Fold", profile)]
    if profile.has_radii_in_pixels:
        variants += _grid(f"Relative λ = {USUAL_SCALE}, fold", relative)
    variants += _curve(profile)
    if downscale:
        variants.append(Variant(DOWNSCALED, f"Downscaled to {DOWNSCALED_SIDE} pixels wide", relative))
    return variants


def _other_radii(profile: Profile) -> list[Variant]:
    if profile.has_radii_in_pixels:
        return [
            Variant(RADII, f"Relative radii, λ = {scale:g}", profile.with_relative_radii(scale))
            for scale in RELATIVE_SCALES
        ]
    factors = [scale / USUAL_SCALE for scale in RELATIVE_SCALES]
    return [Variant(RADII, f"Radii ×{factor:g}", profile.with_radii_times(factor)) for factor in factors]


def _grid(group: str, profile: Profile) -> list[Variant]:
    """27 settings, those nearest the profile first, so that a tie goes to the smaller change."""
    variants = []
    for speed, visibility, radii in sorted(product(NUDGES, repeat=3), key=lambda nudges: -nudges.count(1)):
        nudged = profile.changed(
            speed_threshold=profile.speed_threshold * speed, min_visibility=profile.min_visibility * visibility
        )
        name = f"speed {nudged.speed_threshold:.3g}, visibility {nudged.min_visibility:.2g}, radii ×{radii:g}"
        variants.append(Variant(group, name, nudged.with_radii_times(radii)))
    return variants


def _curve(profile: Profile) -> list[Variant]:
    """No alarm depends on another's threshold, so one rescoring gives a point on every event's curve."""
    thresholds = {event.measure.threshold: _thresholds_to_try(profile, event) for event in profile.events}
    return [
        Variant(CURVE, "", profile.changed(**{name: values[point] for name, values in thresholds.items()}))
        for point in range(CURVE_POINTS)
    ]


def _thresholds_to_try(profile: Profile, event: Event) -> list[float]:
    """Across a scale that ends, and otherwise from a quarter of the profile's own threshold to three times that."""
    if event.measure.highest:
        return (np.linspace(0.05, 0.95, CURVE_POINTS) * event.measure.highest).tolist()
    return (np.linspace(0.25, 3, CURVE_POINTS) * profile.threshold_of(event)).tolist()
