"""The ventilator, the monitor, the pumps and the breathing tube."""

import numpy as np

from .geometry import Placement, ellipse, rounded_box, sided, smooth
from .layout import DEVICE_SIZES, Layout
from .painter import Painter, draw_line
from .palette import PLASTIC, STEEL, Colour

_SCREEN: Colour = (18, 28, 42)
_GREEN: Colour = (84, 226, 140)
_CYAN: Colour = (92, 204, 240)
_AMBER: Colour = (246, 202, 88)
_HOSE: Colour = (170, 210, 232)
_HOSE_RIM: Colour = (96, 140, 174)
_HOSE_JOINT = 0.27 - 0.13j  # where the tube meets the hoses, for a ventilator on the patient's left


def paint_devices(painter: Painter, layout: Layout) -> None:
    """Paints the three devices, and the ventilator's hoses as far as the breathing tube."""
    side = -layout.nurse_side
    joint = sided(_HOSE_JOINT, side)
    for sag in (0.05j, 0.11j):
        port = layout.devices["ventilator"](sided(-0.15 + 0.04j, side) + sag)
        hose = smooth([joint, joint + 0.08 * side, (joint + port) / 2 + 1.4 * sag - 0.05j, port], closed=False)
        painter.fill(hose, _HOSE, width=0.022, bulge=0.005, shadow=0.007)
    painter.fill(rounded_box(joint, 0.055, 0.03, 0.01), (70, 140, 200), bulge=0.005, shadow=0.005)
    for name, paint_front in (("ventilator", _paint_ventilator), ("monitor", _paint_monitor), ("pumps", _paint_pumps)):
        device = painter.within(layout.devices[name])
        device.fill(rounded_box(0, *DEVICE_SIZES[name], 0.03), PLASTIC, bulge=0.008, shadow=0.028)
        paint_front(device)


def draw_tube(frame: np.ndarray, layout: Layout, mouth: complex) -> None:
    """Draws the breathing tube from the mouth to the hoses. It follows the head, so each frame has its own."""
    side = -layout.nurse_side
    joint = sided(_HOSE_JOINT - 0.025, side)
    path = smooth([mouth, mouth + sided(0.04 + 0.03j, side), joint + sided(-0.09 + 0.02j, side), joint], closed=False)
    pixels, scale = layout.view.origin + layout.view.axis * path, abs(layout.view.axis)
    draw_line(frame, pixels, _HOSE_RIM, 0.011 * scale)
    draw_line(frame, pixels, (216, 234, 244), 0.005 * scale)


def _paint_trace(painter: Painter, colour: Colour, cycles: float, *, spiky: bool = False) -> None:
    x = np.linspace(0, 1, 120)
    phase = (x * cycles) % 1
    height = np.exp(-(((phase - 0.4) / 0.17) ** 2))
    if spiky:
        height = np.interp(phase, [0, 0.3, 0.37, 0.44, 0.5, 0.62, 0.72, 0.82], [0, 0, 1.2, -0.4, 0, 0, 0.3, 0])
    painter.fill(-0.13 + 0.2 * x - 0.032j * height, colour, width=0.004)
    painter.fill(rounded_box(0.11 - 0.02j, 0.04, 0.018, 0.004), colour)
    painter.fill(rounded_box(0.102 + 0j, 0.024, 0.005, 0.002), colour, opacity=0.6)


def _paint_ventilator(painter: Painter) -> None:
    painter.fill(rounded_box(-0.07j, 0.31, 0.2, 0.012), _SCREEN)
    _paint_trace(painter.within(Placement(-0.095j)), _AMBER, 3)
    _paint_trace(painter.within(Placement(-0.015j)), _CYAN, 3)
    painter.fill(ellipse(0.095 + 0.11j, 0.038, 0.038), (84, 136, 190), bulge=0.008, shadow=0.005)
    for x in (-0.12, -0.06, 0):
        for y in (0.085, 0.135):
            painter.fill(rounded_box(complex(x, y), 0.042, 0.028, 0.008), STEEL)


def _paint_monitor(painter: Painter) -> None:
    painter.fill(rounded_box(-0.008j, 0.36, 0.235, 0.012), _SCREEN)
    _paint_trace(painter.within(Placement(-0.06j, 1.15)), _GREEN, 4, spiky=True)
    _paint_trace(painter.within(Placement(0.012j, 1.15)), (244, 112, 112), 4)
    _paint_trace(painter.within(Placement(0.082j, 1.15)), _CYAN, 2)


def _paint_pumps(painter: Painter) -> None:
    for y, colour in ((-0.11j, _GREEN), (0j, _AMBER), (0.11j, _GREEN)):
        painter.fill(rounded_box(y, 0.21, 0.092, 0.014), (196, 210, 222), shadow=0.003)
        painter.fill(rounded_box(y - 0.03, 0.115, 0.052, 0.006), _SCREEN)
        painter.fill(rounded_box(y - 0.042, 0.06, 0.014, 0.004), colour)
        painter.fill(rounded_box(y + 0.066, 0.036, 0.036, 0.008), (84, 136, 190))
