"""A profile is a method and its parameters, each with a unit, bounds and a meaning."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from processing.formats.validation import problems_in

from ..pose.landmarks import HIPS, LANDMARK_COUNT, MOUTH_CORNERS, SHOULDERS
from .events import EVENTS, Event


class BadProfile(Exception):
    """The message names the parameter and what is wrong with it."""


def parameter(default: float, low: float, high: float, unit: str, title: str, meaning: str) -> Any:
    """A numeric field of a profile, with what the profile editor needs to show it."""
    return Field(default, ge=low, le=high, title=title, description=meaning, json_schema_extra={"unit": unit})


class Parameters(BaseModel):
    """What the profiles of all methods share."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    has_radii_in_pixels: ClassVar[bool] = False  # unless they are made relative

    min_observed: float = parameter(
        0.5, 0.05, 1, "share of time", "Time observed", "With less, a clip without an alarm is unobservable, not quiet."
    )
    # Left out of the JSON while it is empty, since runs count as one profile's only if their values are equal.
    switched_off: tuple[str, ...] = Field(
        (), description="The keys of the events not to look for.", exclude_if=lambda keys: not keys
    )

    @field_validator("switched_off")
    @classmethod
    def _leaves_an_alarm_on(cls, keys: tuple[str, ...]) -> tuple[str, ...]:
        """Returns each key once, in the order of EVENTS."""
        if not set(keys) <= EVENTS.keys():
            raise ValueError(f"the alarms are {', '.join(EVENTS)}")
        if all(event.key in keys for event in cls.possible_events()):
            raise ValueError("at least one alarm must stay on")
        return tuple(key for key in EVENTS if key in keys)

    @classmethod
    def possible_events(cls) -> list[Event]:
        """The events that this method can look for, which are those that it has a threshold for."""
        return [event for event in EVENTS.values() if event.measure.threshold in cls.model_fields]

    @property
    def events(self) -> list[Event]:
        """The events that it looks for: its method's, without those that are switched off."""
        return [event for event in self.possible_events() if event.key not in self.switched_off]

    def limited_to(self, keys: Collection[str]) -> Self:
        """A copy in which the alarms of all other events are switched off."""
        return self.changed(switched_off=tuple(event.key for event in self.possible_events() if event.key not in keys))

    def threshold_of(self, event: Event) -> float:
        """The value of the event's measure above which its alarm is due."""
        return getattr(self, event.measure.threshold)

    def changed(self, **values: Any) -> Self:
        """A copy with these values. They are not checked, so a robustness analysis may step past a bound."""
        return self.model_copy(update=values)

    def with_relative_radii(self, scale: float) -> Self:
        """A copy whose radii in pixels, if it has any, are this many head or hand sizes instead."""
        return self


class PaperProfile(Parameters):
    """Table 2 of Seo et al. (arXiv:2511.12241), and the choices their program makes where the paper is silent."""

    has_radii_in_pixels = True

    method: Literal["paper"] = "paper"
    score_threshold: float = parameter(
        0.3, 0.01, 1, "score", "Collision threshold", "A frame is at risk when a hand's score exceeds this (τ score)."
    )
    speed_threshold: float = parameter(
        0.18, 0.005, 1, "pictures per frame", "Agitation threshold", "Mean keypoint displacement that alarms (τ speed)."
    )
    radii: Literal["fixed", "relative"] = Field(
        "fixed", title="Aura radii", description="Fixed in pixels, or relative to the size of head and hand."
    )
    mouth_radius: float = parameter(150, 1, 2000, "pixels", "Mouth aura", "Its radius when radii are fixed (r m).")
    hand_radius: float = parameter(100, 1, 2000, "pixels", "Hand aura", "Its radius when radii are fixed (r h).")
    relative_scale: float = parameter(
        2, 0.1, 10, "head or hand sizes", "Relative aura", "The radius when radii are relative (λ)."
    )
    distance_threshold: float = parameter(
        0.3, 0.01, 2, "pictures", "3D distance", "The 3D proximity score is zero beyond this distance (τ base)."
    )
    overlap_weight: float = parameter(0.7, 0, 1, "weight", "2D overlap weight", "Its part in the score (α).")
    proximity_weight: float = parameter(0.3, 0, 1, "weight", "3D proximity weight", "Its part in the score (β).")
    persistence: float = parameter(
        0.3, 0, 10, "seconds", "Persistence", "How long the risk must last before it alarms (τ duration)."
    )
    hold: float = parameter(6, 0, 60, "seconds", "Hold", "How long a collision stays on after it was last confirmed.")
    min_visibility: float = parameter(
        0.7, 0, 1, "probability", "Keypoint visibility", "Less visible keypoints are left out (τ valid)."
    )
    window: int = parameter(5, 1, 100, "frames", "Agitation window", "Frames for the mean, peak and sum (w).")
    max_displacement: float = parameter(
        0.5, 0.01, 2, "pictures per frame", "Largest displacement", "A keypoint that jumps further is left out."
    )
    min_valid_share: float = parameter(
        0.5, 0.01, 1, "share of keypoints", "Valid keypoints", "With fewer, the agitation state stays as it was."
    )

    def with_relative_radii(self, scale: float) -> Self:
        """A copy whose radii are this many head or hand sizes: the paper's λ."""
        return self.changed(radii="relative", relative_scale=scale)

    def with_radii_times(self, factor: float) -> Self:
        """A copy with all its auras scaled, whether they are fixed or relative."""
        return self.changed(
            mouth_radius=self.mouth_radius * factor,
            hand_radius=self.hand_radius * factor,
            relative_scale=self.relative_scale * factor,
        )


class Zone(BaseModel):
    """A place to guard: a circle around the weighted mean of some landmarks."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: str = Field(min_length=1, max_length=30, pattern=r"^[^\x00-\x1f]+$")
    anchors: dict[Annotated[int, Field(ge=0, lt=LANDMARK_COUNT)], Annotated[float, Field(gt=0, le=100)]] = Field(
        min_length=1, description="MediaPipe landmark numbers, each with its weight."
    )
    radius: float = Field(ge=0.05, le=3, description="In body sizes.")


ZONE_PRESETS = {
    zone.name: zone
    for zone in (
        Zone(name="mouth", anchors=dict.fromkeys(MOUTH_CORNERS, 1), radius=0.5),
        Zone(name="neck line", anchors=dict.fromkeys(MOUTH_CORNERS, 1) | dict.fromkeys(SHOULDERS, 2), radius=0.25),
        Zone(name="left chest tube", anchors={SHOULDERS[0]: 3, HIPS[0]: 2}, radius=0.2),
        Zone(name="right chest tube", anchors={SHOULDERS[1]: 3, HIPS[1]: 2}, radius=0.2),
    )
}


class StableProfile(Parameters):
    """Lengths are in body sizes, each about a shoulder width, and times are in seconds of video."""

    method: Literal["stable"] = "stable"
    score_threshold: float = parameter(
        0.3, 0.01, 1, "score", "Collision threshold", "A hand is at risk above this: 0 is auras touching, 1 is centred."
    )
    speed_threshold: float = parameter(
        1.8, 0.1, 10, "body sizes per second", "Agitation threshold", "The speed of the fastest limb that alarms."
    )
    exit_threshold: float = parameter(
        0.5,
        0.01,
        0.99,
        "score",
        "Bed exit threshold",
        "The patient is out above this: 0 is well on the bed, 1 is clear.",
    )
    zones: tuple[Zone, ...] = Field((ZONE_PRESETS["mouth"],), min_length=1, max_length=12, title="Guarded zones")
    hand_radius: float = parameter(0.3, 0.05, 2, "body sizes", "Hand aura", "The radius of each hand's aura.")
    persistence: float = parameter(
        0.15, 0, 10, "seconds", "Collision persistence", "How long a hand must be at risk before it alarms."
    )
    hidden_hand_hold: float = parameter(
        2, 0, 60, "seconds", "Hidden hand", "How long a hand that vanished in a zone counts as still there."
    )
    speed_window: float = parameter(0.2, 0.1, 2, "seconds", "Speed window", "The time over which speed is measured.")
    trunk_weight: float = parameter(
        2, 0, 5, "times", "Trunk weight", "How much more the speed of head, shoulders and hips counts than a limb's."
    )
    agitation_persistence: float = parameter(
        0.3, 0, 10, "seconds", "Agitation persistence", "How long fast movement must add up to before it alarms."
    )
    exit_persistence: float = parameter(
        0.4, 0, 10, "seconds", "Bed exit persistence", "How long the patient must be off the bed before it alarms."
    )
    hold: float = parameter(
        1.5, 0, 60, "seconds", "Hold", "How long an alarm outlasts its cause. Alarms closer than this are one episode."
    )
    min_visibility: float = parameter(
        0.5, 0, 1, "probability", "Keypoint visibility", "Less visible hands and limbs count as hidden."
    )

    def with_radii_times(self, factor: float) -> Self:
        """A copy with all its zones and hand auras scaled."""
        zones = tuple(zone.model_copy(update={"radius": zone.radius * factor}) for zone in self.zones)
        return self.changed(zones=zones, hand_radius=self.hand_radius * factor)


Profile = StableProfile | PaperProfile
PROFILE_CLASSES: dict[str, type[Profile]] = {"stable": StableProfile, "paper": PaperProfile}
DEFAULT_METHOD = "stable"


def parse_profile(values: object) -> Profile:
    """The profile that these JSON values describe, with defaults for those left out. Raises BadProfile."""
    method = values.get("method") if isinstance(values, dict) else None
    if not isinstance(method, str) or method not in PROFILE_CLASSES:
        raise BadProfile(f'A profile is a JSON object whose "method" is one of: {", ".join(PROFILE_CLASSES)}.')
    try:
        return PROFILE_CLASSES[method].model_validate(values)
    except ValidationError as error:
        raise BadProfile("; ".join(problems_in(error))) from error


def load_profile(name_or_file: str) -> Profile:
    """A built-in profile by its name, or the one in a JSON file. Raises BadProfile."""
    if name_or_file in PROFILE_CLASSES:
        return PROFILE_CLASSES[name_or_file]()
    try:
        return parse_profile(json.loads(Path(name_or_file).read_bytes(), object_pairs_hook=_without_repeats))
    except OSError as error:
        raise BadProfile(f"{name_or_file} is neither {' nor '.join(PROFILE_CLASSES)} nor a readable file.") from error
    except ValueError as error:
        raise BadProfile(f"{name_or_file} is not valid JSON: {error}") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    names = [name for name, _ in pairs]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise BadProfile(f"{', '.join(repeated)}: given more than once")
    return dict(pairs)
