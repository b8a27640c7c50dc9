"""A profile is a method and its parameters, each with a unit, bounds and a meaning."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError


class BadProfile(Exception):
    """The message names the parameter and what is wrong with it."""


def parameter(default: float, low: float, high: float, unit: str, title: str, meaning: str) -> Any:
    return Field(default, ge=low, le=high, title=title, description=meaning, json_schema_extra={"unit": unit})


class Parameters(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    min_observed: float = parameter(
        0.5, 0.05, 1, "share of time", "Time observed", "With less, a clip without an alarm is unobservable, not quiet."
    )


class PaperProfile(Parameters):
    """Table 2 of Seo et al. (arXiv:2511.12241), and the choices their program makes where the paper is silent."""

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


Profile = PaperProfile
METHODS: dict[str, type[Profile]] = {"paper": PaperProfile}
DEFAULT_METHOD = "paper"


def parse_profile(values: object) -> Profile:
    """Parameters that are left out take their defaults."""
    method = values.get("method") if isinstance(values, dict) else None
    if not isinstance(method, str) or method not in METHODS:
        raise BadProfile(f'A profile is a JSON object whose "method" is one of: {", ".join(METHODS)}.')
    try:
        return METHODS[method].model_validate(values)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
        raise BadProfile("; ".join(problems)) from error


def load_profile(name_or_file: str) -> Profile:
    if name_or_file in METHODS:
        return METHODS[name_or_file]()
    try:
        return parse_profile(json.loads(Path(name_or_file).read_bytes(), object_pairs_hook=_without_repeats))
    except OSError as error:
        raise BadProfile(f"{name_or_file} is neither {' nor '.join(METHODS)} nor a readable file.") from error
    except ValueError as error:
        raise BadProfile(f"{name_or_file} is not valid JSON: {error}") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    names = [name for name, _ in pairs]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise BadProfile(f"{', '.join(repeated)}: given more than once")
    return dict(pairs)
