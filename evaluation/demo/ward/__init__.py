"""A seeded, drawn intensive care room seen from above, which knows its own ground truth."""

from .options import STAFF_MODES
from .scene import Scene, Truth, make_scene

__all__ = ["STAFF_MODES", "Scene", "Truth", "make_scene"]
