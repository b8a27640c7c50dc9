"""The head, in metres from its centre. Pose models find a person by the face, so it carries the most detail."""

import numpy as np

from .body import MOUTH
from .geometry import Placement, ellipse, rounded_box, smooth, symmetric
from .painter import Painter
from .palette import BLACK, WHITE, Look, mix
from .sprite import Sprite, sprite_painter

_FACE = (0.04 - 0.112j, 0.078 - 0.075j, 0.08 - 0.01j, 0.074 + 0.05j, 0.052 + 0.094j, 0.018 + 0.116j)
_HAIR_TOP = (-0.078 + 0j, -0.092 - 0.06j, -0.07 - 0.118j, -0.132j, 0.07 - 0.118j, 0.092 - 0.06j, 0.078 + 0j)
_HAIRLINE = (0.07 - 0.04j, 0.056 - 0.074j, 0.03 - 0.088j, -0.02 - 0.076j, -0.06 - 0.068j, -0.07 - 0.035j)
_FRINGE = _HAIR_TOP + _HAIRLINE


def paint_head(look: Look, pixels_per_metre: float, *, intubated: bool) -> Sprite:
    """A sprite of a head with its hair. An `intubated` one has the tube's end and tape at the mouth."""
    painter = sprite_painter(-0.15 - 0.18j, 0.15 + 0.17j, pixels_per_metre)
    painter.fill(ellipse(-0.03j, 0.086, 0.096), look.hair, shadow=0.014)
    for side in (-1, 1):
        if look.long_hair:
            lock = np.array([0.03 - 0.125j, 0.1 - 0.09j, 0.108 + 0.03j, 0.115 + 0.115j, 0.05 + 0.125j, 0.05 + 0j])
            painter.fill(smooth(lock.real * side + 1j * lock.imag), look.hair, bulge=0.012, shadow=0.008)
        painter.fill(ellipse(0.081 * side + 0.008j, 0.012, 0.026), look.skin, bulge=0.005)
    painter.fill(ellipse(0.095j, 0.036, 0.032), mix(look.skin, BLACK, 0.7), soft=0.007, opacity=0.45)
    painter.fill(symmetric(_FACE), look.skin, bulge=0.014)
    _paint_features(painter, look)
    for side in (-1, 1):
        _paint_eye(painter.within(Placement(0.033 * side - 0.008j)), look, side)
    painter.fill(smooth(_FRINGE), look.hair, bulge=0.007, shadow=0.003)
    sheen = smooth([-0.062 - 0.085j, -0.035 - 0.112j, 0.02 - 0.112j], closed=False)
    painter.fill(sheen, mix(look.hair, WHITE, 0.35), width=0.01, soft=0.005, opacity=0.6)
    if intubated:
        for side in (-1, 1):
            painter.fill(rounded_box(MOUTH + 0.04 * side - 0.003j, 0.026, 0.014, 0.003), (244, 238, 226), opacity=0.6)
        painter.fill(ellipse(MOUTH, 0.007, 0.006), (206, 228, 238))
    return Sprite(painter)


def _paint_features(painter: Painter, look: Look) -> None:
    shade, glow = mix(look.skin, (40, 14, 10), 0.55), mix(look.skin, (255, 236, 220), 0.32)
    painter.fill(ellipse(-0.052j, 0.04, 0.016), glow, soft=0.01, opacity=0.8)
    painter.fill(ellipse(0.095j, 0.014, 0.007), glow, soft=0.005, opacity=0.7)
    for side in (-1, 1):
        painter.fill(ellipse(0.044 * side + 0.024j, 0.016, 0.011), glow, soft=0.008, opacity=0.7)
        painter.fill(ellipse(0.046 * side + 0.04j, 0.015, 0.012), (200, 90, 84), soft=0.009, opacity=0.2)
        painter.fill(ellipse(0.03 * side - 0.012j, 0.021, 0.012), shade, soft=0.005, opacity=0.45)
        painter.fill([0.009 * side - 0.008j, 0.016 * side + 0.032j], shade, width=0.005, soft=0.003, opacity=0.5)
        painter.fill([0.022 * side + 0.038j, 0.034 * side + 0.062j], shade, width=0.003, soft=0.002, opacity=0.35)
    painter.fill(ellipse(0.039j, 0.016, 0.005), shade, soft=0.002, opacity=0.7)
    painter.fill([-0.012j, 0.028j], glow, width=0.009, soft=0.002)
    for side in (-1, 1):
        painter.fill(ellipse(0.009 * side + 0.037j, 0.004, 0.0022), mix(shade, BLACK, 0.55))
    lips = mix(look.skin, (176, 74, 80), 0.6)
    painter.fill(ellipse(MOUTH + 0.015j, 0.014, 0.003), shade, soft=0.003, opacity=0.5)
    painter.fill(
        MOUTH + smooth([-0.033, -0.008 - 0.009j, 0.008 - 0.009j, 0.033, 0.012 + 0.012j, -0.012 + 0.012j]), lips
    )
    painter.fill(MOUTH + smooth([-0.025 - 0.001j, 0.002j, 0.025 - 0.001j], closed=False), (62, 24, 26), width=0.0025)


def _paint_eye(painter: Painter, look: Look, side: int) -> None:
    lashes = (30, 20, 18)
    painter.fill(
        smooth([-0.02, -0.006 - 0.007j, 0.006 - 0.007j, 0.02, 0.006 + 0.006j, -0.006 + 0.006j]), (236, 230, 224)
    )
    painter.fill(ellipse(0, 0.0062, 0.0062), (66, 44, 32))
    painter.fill(ellipse(0, 0.0028, 0.0028), BLACK)
    painter.fill(smooth([-0.016, -0.007 - 0.007j, 0.007 - 0.007j, 0.016], closed=False), lashes, width=0.003)
    brow = smooth([-0.018 * side - 0.019j, 0.006 * side - 0.026j, 0.023 * side - 0.017j], closed=False)
    painter.fill(brow, mix(look.hair, lashes, 0.65), width=0.0055, soft=0.001)
