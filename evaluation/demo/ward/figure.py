"""A person as jointed sprites. Limbs are painted for the left side, pointing down from their joint."""

import numpy as np

from .body import FOREARM, UPPER_ARM, Posture
from .face import paint_head
from .geometry import Placement, capsule, ellipse, rounded_box, sided, smooth, symmetric
from .nurse_script import NURSE_LENGTH
from .painter import Painter
from .palette import BLACK, WHITE, Look, mix
from .sprite import Sprite, sprite_painter

_TRUNK = (
    0.05 - 0.075j,
    0.13 - 0.055j,
    0.205 - 0.035j,
    0.19 + 0.1j,
    0.155 + 0.3j,
    0.175 + 0.5j,
    0.18 + 0.57j,
    0.1 + 0.57j,
)
# Knuckle and tip of each finger, from the little one to the index.
_FINGERS = (
    (0.028 + 0.08j, 0.044 + 0.138j),
    (0.01 + 0.088j, 0.018 + 0.164j),
    (-0.009 + 0.09j, -0.008 + 0.173j),
    (-0.027 + 0.086j, -0.034 + 0.162j),
)


class Figure:
    """One person's sprites, painted once and then drawn in any posture."""

    def __init__(self, look: Look, pixels_per_metre: float, *, is_patient: bool) -> None:
        self._trunk = _paint_trunk(look, pixels_per_metre, is_patient=is_patient)
        self._head = paint_head(look, pixels_per_metre, intubated=is_patient)
        self._upper_arm = _paint_upper_arm(look, pixels_per_metre)
        self._forearm = _paint_forearm(look, pixels_per_metre)
        self._hand = _paint_hand(look, pixels_per_metre)

    def draw_body(self, frame: np.ndarray, view: Placement, posture: Posture) -> None:
        """Draws the trunk and the head on the frame."""
        self._trunk.stamp(frame, view.inner(posture.trunk))
        self._head.stamp(frame, view.inner(posture.head))

    def draw_arms(self, frame: np.ndarray, view: Placement, posture: Posture) -> None:
        """Draws both arms on the frame. They come apart from the body so that the blanket and tube can lie between."""
        for side, arm in posture.arms.items():
            lower_stretch = abs(arm.wrist - arm.elbow) / FOREARM
            for sprite, joint, towards, stretch in (
                (self._upper_arm, arm.shoulder, arm.elbow, abs(arm.elbow - arm.shoulder) / UPPER_ARM),
                (self._forearm, arm.elbow, arm.wrist, lower_stretch),
                (self._hand, arm.wrist, arm.hand, lower_stretch),
            ):
                axis = -1j * (towards - joint) / abs(towards - joint)
                sprite.stamp(frame, view.inner(Placement(joint, axis)), side=side, stretch=stretch)


def _paint_trunk(look: Look, pixels_per_metre: float, *, is_patient: bool) -> Sprite:
    painter = sprite_painter(
        -0.28 - 0.18j, complex(0.28, 0.64 if is_patient else NURSE_LENGTH + 0.08), pixels_per_metre
    )
    crease, trim = mix(look.clothes, BLACK, 0.4), mix(look.clothes, WHITE, 0.45)
    if not is_patient:
        _paint_legs(painter, look)
    painter.fill(symmetric(_TRUNK), look.clothes, bulge=0.03, shadow=0.016)
    for side in (-1, 1):
        painter.fill(ellipse(sided(0.06 + 0.1j, side), 0.05, 0.09), trim, soft=0.025, opacity=0.45)
        for fold in ((0.155 + 0.08j, 0.13 + 0.14j, 0.12 + 0.22j), (0.13 + 0.25j, 0.1 + 0.33j, 0.11 + 0.45j)):
            path = smooth([sided(point, side) for point in fold], closed=False)
            painter.fill(path, crease, width=0.007, soft=0.006, opacity=0.4)
    if is_patient:
        for row in range(10):
            for x in np.arange(-0.12 + 0.025 * (row % 2), 0.135, 0.05):
                painter.fill(ellipse(complex(x, 0.03 + 0.05 * row), 0.003, 0.003), crease, opacity=0.35)
    else:
        painter.fill(rounded_box(0.085 + 0.12j, 0.055, 0.036, 0.005), WHITE, shadow=0.003)
        painter.fill(rounded_box(-0.075 + 0.42j, 0.09, 0.09, 0.012), look.clothes, shadow=0.003)
    dip = 0.012j if is_patient else 0.06j
    painter.fill(symmetric([0.05 - 0.085j, 0.082 - 0.07j, 0.06 - 0.01j, 0.012 + dip + 0.014j]), trim)
    neck = symmetric([0.04 - 0.16j, 0.042 - 0.1j, 0.046 - 0.078j, 0.068 - 0.062j, 0.048 - 0.018j, 0.008 + dip])
    painter.fill(neck, look.skin, bulge=0.012)
    return Sprite(painter)


def _paint_legs(painter: Painter, look: Look) -> None:
    for side in (-1, 1):
        ankle = complex(0.075 * side, NURSE_LENGTH - 0.1)
        painter.fill(ellipse(ankle + 0.05j, 0.042, 0.055), WHITE, bulge=0.012, shadow=0.012)
        leg = capsule(0.085 * side + 0.52j, ankle - 0.02j, 0.085, 0.052)
        painter.fill(leg, mix(look.clothes, BLACK, 0.12), bulge=0.022, shadow=0.016)


def _paint_upper_arm(look: Look, pixels_per_metre: float) -> Sprite:
    painter = sprite_painter(-0.1 - 0.08j, complex(0.1, UPPER_ARM + 0.08), pixels_per_metre)
    painter.fill(capsule(0.05j, UPPER_ARM * 1j, 0.046, 0.038), look.skin, bulge=0.013, shadow=0.01)
    sleeve = symmetric([0.025 - 0.052j, 0.055 - 0.02j, 0.056 + 0.12j, 0.056 + 0.145j, 0.04 + 0.147j])
    painter.fill(sleeve, look.clothes, bulge=0.016, shadow=0.005)
    painter.fill([-0.049 + 0.136j, 0.049 + 0.136j], mix(look.clothes, WHITE, 0.35), width=0.009)
    painter.fade_in(-0.06, 0.0)
    return Sprite(painter)


def _paint_forearm(look: Look, pixels_per_metre: float) -> Sprite:
    painter = sprite_painter(-0.08 - 0.06j, complex(0.08, FOREARM + 0.07), pixels_per_metre)
    half = [
        0.02 - 0.04j,
        0.038 - 0.015j,
        0.044 + 0.06j,
        0.03 + 0.18j,
        0.024 + FOREARM * 1j,
        0.024 + FOREARM * 1j + 0.03j,
    ]
    painter.fill(symmetric(half), look.skin, bulge=0.012, shadow=0.01)
    painter.fill([0.02j, 0.2j], mix(look.skin, WHITE, 0.25), width=0.014, soft=0.008, opacity=0.6)
    painter.fade_in(-0.04, 0.015)
    return Sprite(painter)


def _paint_hand(look: Look, pixels_per_metre: float) -> Sprite:
    painter = sprite_painter(-0.11 - 0.04j, 0.09 + 0.21j, pixels_per_metre)
    nail = mix(look.skin, (255, 226, 218), 0.55)
    for knuckle, tip in (*_FINGERS, (-0.02 + 0.028j, -0.066 + 0.096j)):
        painter.fill(capsule(knuckle, tip, 0.0105, 0.0078), look.skin, bulge=0.003, shadow=0.005)
        painter.fill(ellipse(tip - 0.002j, 0.004, 0.005), nail)
    back = symmetric([0.024 - 0.04j, 0.024 + 0.005j, 0.04 + 0.04j, 0.041 + 0.09j, 0.015 + 0.1j])
    painter.fill(back, mix(look.skin, BLACK, 0.1), soft=0.0015)
    painter.fill(ellipse(0.05j, 0.022, 0.045), mix(look.skin, WHITE, 0.08), soft=0.007)
    painter.fade_in(-0.015, 0.02)
    return Sprite(painter)
