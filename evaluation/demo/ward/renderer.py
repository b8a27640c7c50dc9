"""Puts the room and the people together into one frame."""

from dataclasses import replace

import numpy as np

from .body import Posture
from .devices import draw_tube
from .figure import Figure
from .layout import Layout
from .lighting import Lighting
from .options import Options, random_stream
from .palette import choose_palette
from .room import paint_blanket_fold, paint_cover, paint_room


class Renderer:
    """Paints one scene's room and figures once, and draws each frame from them."""

    def __init__(self, options: Options, layout: Layout) -> None:
        palette = choose_palette(random_stream(options.seed, "palette"), options.skin_tone)
        if options.staff_like_blanket:
            palette = replace(palette, nurse=replace(palette.nurse, clothes=palette.blanket))
        scale = abs(layout.view.axis)
        self._layout = layout
        self._room = paint_room(layout, palette, occupied=options.behaviour != "empty")
        self._blanket_fold = paint_blanket_fold(layout, palette)
        self._cover = paint_cover(layout, palette) if options.covered else None
        self._patient = Figure(palette.patient, scale, is_patient=True)
        self._nurse = Figure(palette.nurse, scale, is_patient=False) if options.staff != "none" else None
        self._lighting = Lighting(options)

    def render(self, index: int, patient: Posture | None, nurse: Posture | None) -> np.ndarray:
        """Frame `index` as a new RGB array, with whoever has a posture in it."""
        frame = self._room.copy()
        view = self._layout.view
        if patient:
            self._patient.draw_body(frame, view, patient)
            self._blanket_fold.stamp(frame, view)
            draw_tube(frame, self._layout, patient.mouth)
            self._patient.draw_arms(frame, view, patient)
            if self._cover:
                self._cover.stamp(frame, view)
        if nurse and self._nurse:
            self._nurse.draw_body(frame, view, nurse)
            self._nurse.draw_arms(frame, view, nurse)
        return self._lighting.expose(frame, index)
