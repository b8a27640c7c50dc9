"""What a scene shows: the caller's choices, with the gaps filled from the seed."""

import math
import zlib
from dataclasses import dataclass

import numpy as np

from .palette import SKIN_TONES

BEHAVIOURS = ("calm", "restless", "reaching", "restless_reaching", "empty")
STAFF_MODES = ("none", "presence", "interaction")
LIGHTS = ("day", "dim", "night", "changing")
SMALLEST_SIDE = 32  # pixels


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    """The seed's random numbers for one purpose.

    Each purpose has its own, so that fixing one option leaves the other choices alone.
    """
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])


@dataclass(frozen=True)
class Options:
    """Everything that decides a scene. Raises ValueError, naming the option, for a value that cannot be drawn."""

    seed: int
    behaviour: str
    staff: str
    skin_tone: int
    light: str
    bed_angle: float  # degrees clockwise in the picture; 0 puts the head at the top, 90 at the right
    duration: float  # seconds
    fps: float
    size: tuple[int, int]  # width, height in pixels
    # The hard cases of the Zurich ICU paper, besides night. No seed chooses them.
    staff_like_blanket: bool = False
    covered: bool = False  # the blanket reaches the patient's eyes and hangs over the rails
    glare: bool = False

    def __post_init__(self) -> None:
        for name, allowed in (
            ("behaviour", BEHAVIOURS),
            ("staff", STAFF_MODES),
            ("light", LIGHTS),
            ("skin_tone", tuple(range(len(SKIN_TONES)))),
        ):
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}")
        if not (0 < self.duration < math.inf and 0 < self.fps < math.inf):
            raise ValueError("duration and fps must be positive and finite")
        if not math.isfinite(self.bed_angle):
            raise ValueError("bed_angle must be finite")
        if min(self.size) < SMALLEST_SIDE:
            raise ValueError(f"size must be at least {SMALLEST_SIDE} pixels each way, not {self.size}")


def seeded_choices(seed: int) -> tuple[str, str, int, str, float]:
    """The behaviour, staff, skin tone, light and bed angle that a seed stands for.

    Raises ValueError if it is negative.
    """
    if seed < 0:
        raise ValueError(f"seed must not be negative, not {seed}")
    rng = random_stream(seed, "options")
    behaviour = str(rng.choice(BEHAVIOURS[:4], p=[0.3, 0.25, 0.25, 0.2]))
    staff = str(rng.choice(STAFF_MODES, p=[0.5, 0.25, 0.25]))
    skin_tone = int(rng.integers(len(SKIN_TONES)))
    light = str(rng.choice(LIGHTS, p=[0.5, 0.2, 0.15, 0.15]))
    sideways = rng.random() < 0.15
    angle = rng.choice([-90, 90]) + rng.uniform(-8, 8) if sideways else rng.triangular(-35, 0, 35)
    return behaviour, staff, skin_tone, light, round(float(angle), 1)
