"""Colours of people and furnishings, as RGB."""

from dataclasses import dataclass

import numpy as np

Colour = tuple[float, float, float]

SKIN_TONES: tuple[Colour, ...] = (
    (248, 218, 200),
    (234, 190, 160),
    (208, 158, 120),
    (170, 118, 82),
    (126, 82, 56),
    (84, 55, 42),
)
WHITE: Colour = (248, 250, 252)
BLACK: Colour = (0, 0, 0)
PLASTIC: Colour = (226, 229, 230)
STEEL: Colour = (150, 160, 170)

_DARK_HAIR = ((34, 28, 28), (56, 40, 32), (128, 126, 126), (186, 184, 182))
_FAIR_HAIR = ((108, 72, 44), (176, 138, 84), (140, 74, 44))
_GOWNS = ((150, 190, 220), (156, 204, 194), (188, 180, 220), (126, 164, 210), (196, 214, 228), (150, 186, 160))
_BLANKETS = ((84, 128, 184), (84, 152, 156), (128, 140, 192), (212, 200, 172), (124, 164, 136), (166, 192, 216))
_FLOORS = ((188, 202, 204), (206, 200, 186), (178, 196, 188), (182, 192, 208), (196, 196, 198), (160, 178, 188))
_SCRUBS = ((36, 124, 132), (48, 80, 144), (124, 58, 92), (68, 132, 100), (92, 140, 200))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first` moved towards `second` by `share`, from 0 to 1."""
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class Look:
    """One person's appearance."""

    skin: Colour
    hair: Colour
    clothes: Colour
    long_hair: bool


@dataclass(frozen=True)
class Palette:
    """The colours of one scene."""

    patient: Look
    nurse: Look
    blanket: Colour
    floor: Colour


def choose_palette(rng: np.random.Generator, skin_tone: int) -> Palette:
    """Random colours for a scene. `skin_tone` is the patient's, as an index into SKIN_TONES."""

    def pick(colours: tuple[Colour, ...]) -> Colour:
        return colours[int(rng.random() * len(colours))]

    def look(tone: int, clothes: Colour) -> Look:
        dark = pick(_DARK_HAIR)
        fair = pick(_FAIR_HAIR)
        is_fair = rng.random() < 0.5
        return Look(SKIN_TONES[tone], fair if is_fair and tone < 2 else dark, clothes, rng.random() < 0.45)

    blanket, floor, scrubs = pick(_BLANKETS), pick(_FLOORS), pick(_SCRUBS)
    # Staff dressed in the blanket's colour are a known hard case for scene detectors.
    if rng.random() < 0.15:
        scrubs = blanket
    nurse = look(int(rng.integers(len(SKIN_TONES))), scrubs)
    return Palette(look(int(skin_tone), pick(_GOWNS)), nurse, blanket, floor)
