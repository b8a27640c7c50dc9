"""The rules that go with a profile's method."""

from ..profiles import PaperProfile, Profile
from .paper import PaperRules
from .readings import Rules
from .stable import StableRules


def rules_for(profile: Profile, source_size: tuple[int, int]) -> Rules:
    return PaperRules(profile, source_size) if isinstance(profile, PaperProfile) else StableRules(profile, source_size)
