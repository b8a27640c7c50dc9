"""When the nurse visits and what the nurse does, as a function of time."""

import math
from dataclasses import dataclass

from .body import SHOULDER, Posture, bent_arm, head_on, move_arm
from .geometry import Interval, Placement, ease, enclose, sided, turn
from .layout import Layout
from .options import Options, random_stream

NURSE_LENGTH = 1.02  # metres from shoulders to shoes, foreshortened by the high camera
WALK = 1.5  # seconds between the picture's edge and the bedside
TOUCH = 1.0  # seconds added to the first visit, so that the nurse's hand has time to rest on the patient


@dataclass(frozen=True)
class Visit:
    """One stay of the nurse in the picture, in seconds."""

    start: float
    end: float
    target: complex  # where the nurse's hand goes, in a scene in which it touches the patient


class NurseScript:
    """The nurse's visits in one scene, as its seed decides them."""

    def __init__(self, options: Options, layout: Layout) -> None:
        rng = random_stream(options.seed, "nurse")
        self._side = layout.nurse_side
        self._touches = options.staff == "interaction"
        self._duration = options.duration
        self._bedside = complex(rng.uniform(0.76, 0.82) * self._side, rng.uniform(-0.02, 0.12))
        self._gesture_rate = rng.uniform(0.5, 1.0)  # Hz
        self._doorway = self._bedside
        while layout.shows(enclose("staff", [self._doorway - 0.27 - 0.33j, self._doorway + 0.27 + 0.9j], layout.view)):
            self._doorway += 0.02 * self._side

        self._visits: list[Visit] = []
        t = rng.uniform(0.4, 1.2) * min(1.0, options.duration / 6)
        while options.staff != "none" and t < options.duration:
            if self._visits:
                stay = rng.uniform(8, 25)
            else:
                stay = rng.uniform(4.5, 9)
                if self._touches:
                    stay += TOUCH
            tube, chest = 0.1 - 0.09j, 0.07 + 0.13j
            self._visits.append(Visit(t, t + stay, sided(tube if rng.random() < 0.6 else chest, self._side)))
            t += stay + rng.uniform(25, 80)

    def presence(self) -> list[Interval]:
        """When the nurse is in the picture, to a hundredth of a second."""
        return [(round(visit.start, 2), min(round(visit.end, 2), self._duration)) for visit in self._visits]

    def posture(self, t: float) -> Posture | None:
        """The nurse's posture at `t` seconds, or None between visits."""
        visit = next((visit for visit in self._visits if visit.start <= t <= visit.end), None)
        if visit is None:
            return None
        # The nurse crosses the picture's edge at full stride and slows only near the bed.
        away = max(0.0, 1 - min(t - visit.start, visit.end - t) / WALK) ** 2
        stride = math.sin(math.tau * 1.6 * t) * min(1.0, 4 * away)
        arrival, departure = visit.start + WALK, visit.end - WALK
        touch = 0.0
        if self._touches:
            touch = ease(t, arrival - 0.4, arrival + 0.6) * (1 - ease(t, departure - 0.6, departure + 0.3))
        gesture = ease(t, arrival - 0.5, arrival + 0.2) * (1 - ease(t, departure - 0.2, departure + 0.5))
        wave = math.sin(math.tau * self._gesture_rate * t)

        position = self._bedside + (self._doorway - self._bedside) * away + 0.008j * stride - 0.09 * self._side * touch
        trunk = Placement(position, turn(1.5 * stride + 0.6 * wave - 7 * self._side * touch))
        near = -self._side
        arms = {
            -near: bent_arm(trunk, -near, 10 + 4 * stride, -4 + 8 * stride - gesture * (85 + 22 * wave)),
            near: bent_arm(trunk, near, 10 - 4 * stride, -4 - 8 * stride - gesture * (24 - 12 * wave)),
        }
        if touch:
            hand = visit.target + 0.012j * wave
            elbow = 0.55 * trunk(sided(SHOULDER, near)) + 0.45 * hand + 0.15j
            arms[near] = move_arm(arms[near], elbow, hand, hand + 0.4j, touch)
        return Posture(trunk, head_on(trunk, near * (7 * gesture + 4 * touch)), arms)
