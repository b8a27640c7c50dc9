"""The rules that go with a profile's method."""

from ..profiles import Profile
from .paper import PaperRules
from .readings import Rules


def rules_for(profile: Profile, source_size: tuple[int, int]) -> Rules:
    return PaperRules(profile, source_size)
