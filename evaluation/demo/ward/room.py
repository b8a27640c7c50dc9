"""The floor, the bed and its blanket."""

import cv2
import numpy as np

from .devices import paint_devices
from .geometry import Placement, capsule, ellipse, rounded_box, smooth, symmetric
from .layout import BED_CENTRE, BED_LENGTH, BED_WIDTH, Layout
from .painter import Painter, draw_line
from .palette import BLACK, PLASTIC, STEEL, WHITE, Colour, Palette, mix
from .sprite import Sprite, sprite_painter

_TILE = 0.45  # metres
_SHEET: Colour = (232, 237, 243)
_BLANKET_END = 1.53  # metres below the shoulders


def paint_room(layout: Layout, palette: Palette, *, occupied: bool) -> np.ndarray:
    """Everything that never moves, as an RGB picture."""
    painter = Painter(layout.size, layout.view)
    painter.pixels[..., :3] = _floor(layout, palette.floor)
    painter.fill(rounded_box(-2.8j, 12, 4, 0.01), mix(palette.floor, WHITE, 0.6), shadow=0.02)
    _paint_bed(painter, palette)
    _paint_blanket(painter, layout.blanket_top, palette.blanket, occupied=occupied)
    paint_devices(painter, layout)
    return cv2.cvtColor(cv2.convertScaleAbs(painter.pixels), cv2.COLOR_RGBA2RGB)


def paint_blanket_fold(layout: Layout, palette: Palette) -> Sprite:
    """The strip of blanket that lies over the patient's waist, to be stamped after the trunk."""
    top = layout.blanket_top
    painter = sprite_painter(complex(-0.27, top - 0.07), 0.27 + 0.66j, abs(layout.view.axis))
    _paint_blanket(painter, top, palette.blanket, occupied=True)
    # The backdrop already holds this shadow, so the strip's own copy fades out where the trunk ends.
    across = np.linspace(-0.27, 0.27, painter.pixels.shape[1], dtype=np.float32)
    painter.pixels *= np.clip((0.27 - np.abs(across)) / 0.06, 0, 1)[None, :, None]
    return Sprite(painter)


def paint_cover(layout: Layout, palette: Palette) -> Sprite:
    """A blanket over the whole patient and the rails, to be stamped last. Only a low mound shows the body."""
    top = -0.21  # metres below the shoulders: at the eyes
    colour = palette.blanket
    painter = sprite_painter(-0.68 - 0.3j, complex(0.68, _BLANKET_END + 0.1), abs(layout.view.axis))
    sheet = rounded_box(0.5j * (top + _BLANKET_END), BED_WIDTH + 0.12, _BLANKET_END - top, 0.08)
    painter.fill(sheet, colour, bulge=0.02, shadow=0.015)
    body = capsule(0.15j, 1.3j, 0.24, 0.13)
    painter.fill(body + 0.04, mix(colour, BLACK, 0.4), soft=0.04, opacity=0.35)
    painter.fill(body, mix(colour, WHITE, 0.15), soft=0.04, opacity=0.8)
    return Sprite(painter)


def _floor(layout: Layout, colour: Colour) -> np.ndarray:
    floor = np.empty((layout.size[1], layout.size[0], 3), np.uint8)
    floor[:] = colour
    for step in range(-8, 9):
        for direction in (1, 1j):
            seam = [layout.view((step * _TILE + 0.2 + end) * direction) for end in (-4j, 4j)]
            draw_line(floor, np.array(seam), mix(colour, BLACK, 0.07), 1)
    return floor


def _paint_bed(painter: Painter, palette: Palette) -> None:
    accent = mix(palette.blanket, STEEL, 0.5)
    painter.fill(rounded_box(BED_CENTRE, BED_WIDTH - 0.06, BED_LENGTH - 0.04, 0.07), STEEL, shadow=0.05)
    painter.fill(rounded_box(BED_CENTRE, 0.92, BED_LENGTH - 0.14, 0.08), _SHEET, bulge=0.018)
    for end in (-1, 1):
        board = BED_CENTRE + 1j * end * (BED_LENGTH / 2 - 0.03)
        painter.fill(rounded_box(board, 0.94, 0.06, 0.028), PLASTIC, bulge=0.008, shadow=0.012)
        painter.fill(rounded_box(board, 0.5, 0.02, 0.009), accent)
    for side in (-1, 1):
        for y in (-0.04, 0.86):
            rail = complex(side * (BED_WIDTH / 2 - 0.028), y)
            painter.fill(rounded_box(rail, 0.056, 0.72, 0.027), PLASTIC, bulge=0.008, shadow=0.012)
            for grip in (-0.2j, 0, 0.2j):
                painter.fill(rounded_box(rail + grip, 0.016, 0.14, 0.007), accent)
    pillow = symmetric(
        [0.15 - 0.405j, 0.31 - 0.43j, 0.33 - 0.39j, 0.305 - 0.23j, 0.33 - 0.06j, 0.3 - 0.02j, 0.15 - 0.04j]
    )
    painter.fill(pillow, WHITE, bulge=0.016, shadow=0.016)
    painter.fill(ellipse(-0.2j, 0.13, 0.11), (150, 162, 186), soft=0.035, opacity=0.35)


def _paint_blanket(painter: Painter, top: float, colour: Colour, *, occupied: bool) -> None:
    light, dark = mix(colour, WHITE, 0.3), mix(colour, BLACK, 0.4)
    centre = 0.5j * (top + _BLANKET_END)
    painter.fill(rounded_box(centre, 0.92, _BLANKET_END - top, 0.03), colour, shadow=0.01)
    for side in (-1, 1):
        if occupied:
            leg = capsule(0.095 * side + 0.6j, 0.11 * side + 1.38j, 0.085, 0.05)
            painter.fill(leg + 0.05 * side, dark, soft=0.025, opacity=0.55)
            painter.fill(leg, light, soft=0.02, opacity=0.85)
        for x, y in ((0.3, 0.62), (0.26, 0.92), (0.24, 1.2)):
            fold = smooth([0, 0.08 * side + 0.07j, 0.12 * side + 0.22j], closed=False)
            painter.within(Placement(complex(x * side, y))).fill(fold, dark, width=0.01, soft=0.008, opacity=0.4)
    hem = rounded_box(1j * (top + 0.03), 0.92, 0.08, 0.02)
    painter.fill(hem, mix(colour, WHITE, 0.6), bulge=0.006, shadow=0.007)
