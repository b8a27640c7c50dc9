"""A scene: its frames, and the truth about them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .body import SIDES, Posture
from .geometry import Box, Interval, enclose, rounded_box
from .layout import BED_CENTRE, BED_LENGTH, BED_WIDTH, DEVICE_SIZES, Layout, choose_layout
from .nurse_script import NURSE_LENGTH, NurseScript
from .options import Options, seeded_choices
from .patient_script import PatientScript
from .renderer import Renderer


@dataclass(frozen=True)
class Truth:
    """What the script made happen, as (start, end) in seconds."""

    collision: list[Interval]  # the patient's knuckles are within 12 cm of the mouth
    agitation: list[Interval]
    staff: list[Interval]  # a nurse is in the picture
    hand: str | None  # the patient's own "left" or "right", where there is a collision


@dataclass(frozen=True)
class Scene(Options):
    """A drawn ward over time, made by `make_scene`. Nothing is painted until the first frame is asked for."""

    @property
    def frame_count(self) -> int:
        """How many frames the scene has: at least one."""
        return max(1, round(self.duration * self.fps))

    @cached_property
    def truth(self) -> Truth:
        """When each event happens, by the script."""
        collision = self._patient.collisions()
        hand = self._patient.hand if collision else None
        return Truth(collision, list(self._patient.bouts), self._nurse.presence(), hand)

    def frame(self, index: int) -> np.ndarray:
        """A new RGB uint8 array of shape (height, width, 3), showing the time `index / fps`.

        Raises IndexError outside the scene.
        """
        if not 0 <= index < self.frame_count:
            raise IndexError(f"frame {index} is outside a scene of {self.frame_count} frames")
        t = index / self.fps
        return self._renderer.render(index, self._patient_at(t), self._nurse.posture(t))

    def frames(self) -> Iterator[np.ndarray]:
        """Every frame in order, each drawn as it is asked for."""
        return map(self.frame, range(self.frame_count))

    def keypoints(self, t: float) -> dict[str, tuple[float, float]]:
        """Pixels of "mouth" and of "left_" and "right_" "shoulder", "elbow", "wrist" and "hand" (the knuckles).

        Left and right are the patient's own. An empty bed has no keypoints.
        """
        posture = self._patient_at(t)
        if posture is None:
            return {}
        points = {"mouth": posture.mouth}
        for name, side in SIDES.items():
            for joint in ("shoulder", "elbow", "wrist", "hand"):
                points[f"{name}_{joint}"] = getattr(posture.arms[side], joint)
        pixels = {name: self._layout.view(point) for name, point in points.items()}
        return {name: (float(pixel.real), float(pixel.imag)) for name, pixel in pixels.items()}

    def boxes(self, t: float) -> list[Box]:
        """A box for everything at least partly in the picture at `t`.

        The patient's ends at the blanket or the hands.
        """
        layout, view = self._layout, self._layout.view
        boxes = [enclose("bed", rounded_box(BED_CENTRE, BED_WIDTH, BED_LENGTH, 0), view)]
        for name, placement in layout.devices.items():
            boxes.append(enclose("devices", rounded_box(0, *DEVICE_SIZES[name], 0), view.inner(placement)))
        if patient := self._patient_at(t):
            boxes.append(enclose("patient", patient.outline(layout.blanket_top), view))
        if nurse := self._nurse.posture(t):
            boxes.append(enclose("staff", nurse.outline(NURSE_LENGTH), view))
        return [box for box in boxes if layout.shows(box)]

    def _patient_at(self, t: float) -> Posture | None:
        return None if self.behaviour == "empty" else self._patient.posture(t)

    @cached_property
    def _layout(self) -> Layout:
        return choose_layout(self)

    @cached_property
    def _patient(self) -> PatientScript:
        return PatientScript(self)

    @cached_property
    def _nurse(self) -> NurseScript:
        return NurseScript(self, self._layout)

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self, self._layout)


def make_scene(
    seed: int,
    *,
    behaviour: str | None = None,
    staff: str | None = None,
    skin_tone: int | None = None,
    light: str | None = None,
    bed_angle: float | None = None,
    duration: float = 6.0,
    fps: float = 25,
    size: tuple[int, int] = (960, 540),
    staff_like_blanket: bool = False,
    covered: bool = False,
    glare: bool = False,
) -> Scene:
    """A drawn ward. The seed chooses whatever is None, and the same arguments give the same pixels.

    In a long scene the behaviour and the visits recur. A reach needs 3 s to play out, or 4 s after
    restlessness; in a shorter scene `truth` holds only what did happen.
    """
    seeded_behaviour, seeded_staff, seeded_tone, seeded_light, seeded_angle = seeded_choices(seed)
    return Scene(
        seed=seed,
        behaviour=seeded_behaviour if behaviour is None else behaviour,
        staff=seeded_staff if staff is None else staff,
        skin_tone=seeded_tone if skin_tone is None else skin_tone,
        light=seeded_light if light is None else light,
        bed_angle=seeded_angle if bed_angle is None else bed_angle,
        duration=duration,
        fps=fps,
        size=size,
        staff_like_blanket=staff_like_blanket,
        covered=covered,
        glare=glare,
    )
