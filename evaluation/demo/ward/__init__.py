"""A seeded, drawn intensive care room seen from above, which knows its own ground truth."""

from .geometry import Box
from .options import BEHAVIOURS, LIGHTS, STAFF_MODES
from .palette import SKIN_TONES
from .scene import Scene, Truth, make_scene

__all__ = ["BEHAVIOURS", "LIGHTS", "SKIN_TONES", "STAFF_MODES", "Box", "Scene", "Truth", "make_scene"]
