"""The rules that go with a profile's method."""

from functools import partial
from typing import Any

import numpy as np

from ..profiles import PaperProfile, Profile
from ..summary import summarise
from ..track import Track
from .gaps import RulesAcrossGaps
from .paper import PaperRules
from .stable import StableRules


def rules_for(profile: Profile, source_size: tuple[int, int]) -> RulesAcrossGaps:
    if isinstance(profile, PaperProfile):
        return RulesAcrossGaps(partial(PaperRules, profile, source_size))
    return RulesAcrossGaps(partial(StableRules, profile, source_size))


def rescore(track: Track, profile: Profile) -> tuple[np.ndarray, dict[str, Any]]:
    """A stored track's readings under a profile, and their summary."""
    rules = rules_for(profile, track.source_size)
    readings = np.concatenate([rules.read(track.observations), rules.gap_until(track.duration)])
    return readings, summarise(readings, duration=track.duration, profile=profile, zone_names=rules.zone_names)
