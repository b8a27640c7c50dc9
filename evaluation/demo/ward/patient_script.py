"""What the patient does, as a function of time."""

import math
from dataclasses import dataclass

import numpy as np

from .body import SIDES, Posture, bent_arm, head_on, move_arm
from .geometry import Interval, Placement, ease, sided, turn
from .options import Options, random_stream

COLLISION_DISTANCE = 0.12  # metres from knuckles to mouth: the fingers can then touch the tube
FULL_PACE_DURATION = 6.0  # seconds; shorter scenes are hurried, as far as the movements allow
BOUT_RAMP = 0.2  # seconds for restlessness to build up or die down
HIPS = 0.5j  # the point about which the trunk rolls


@dataclass(frozen=True)
class Reach:
    """One reach for the tube: when the hand sets off, arrives, lets go and is back, in seconds."""

    start: float
    arrival: float
    release: float
    end: float

    def share(self, t: float) -> float:
        """How far the hand is on its way at `t`: 0 at rest and 1 at the tube."""
        return ease(t, self.start, self.arrival) - ease(t, self.release, self.end)


class PatientScript:
    """The patient's movements in one scene: the `bouts` of restlessness, and the reaches with one `hand`."""

    def __init__(self, options: Options) -> None:
        rng = random_stream(options.seed, "patient")
        self.hand = str(rng.choice(list(SIDES)))
        self._rest_angles = {side: (rng.uniform(13, 22), rng.uniform(-16, 8)) for side in SIDES.values()}
        self._head_tilt = rng.uniform(-6, 6)
        self._breath_rate = rng.uniform(0.22, 0.33)  # Hz
        self._drift_phase = rng.uniform(0, math.tau)
        self._drift = rng.choice([0.0, 1.0])
        self._swing_rates = {side: rng.uniform(1.3, 1.9) for side in SIDES.values()}  # Hz
        strong_side = rng.choice([-1, 1])
        self._vigour = {side: 1.0 if side == strong_side else rng.uniform(0.3, 1) for side in SIDES.values()}
        self._duration = options.duration
        self.bouts: list[Interval] = []
        self._reaches: list[Reach] = []
        self._schedule(rng, restless="restless" in options.behaviour, reaching="reaching" in options.behaviour)

    def _schedule(self, rng: np.random.Generator, *, restless: bool, reaching: bool) -> None:
        pace = min(1.0, self._duration / FULL_PACE_DURATION)
        both = restless and reaching
        t = (rng.uniform(0.8, 1.0) if both else rng.uniform(1.3, 2.0)) * pace**2
        needed = 0.0
        while (restless or reaching) and t + needed < self._duration:
            if restless:
                length = max(1.0, (rng.uniform(1.6, 1.8) if both else rng.uniform(2.6, 3.6)) * pace)
                self.bouts.append((round(t, 2), min(round(t + length, 2), self._duration)))
                t += length
            if reaching:
                travel = max(1.5, (rng.uniform(2.0, 2.15) if both else rng.uniform(2.1, 2.6)) * pace)
                release = t + travel + rng.uniform(3, 5)
                self._reaches.append(Reach(t, t + travel, release, release + 2.5))
                t = release + 2.5
            t += rng.uniform(15, 40)
            # A repeat cut short by the scene's end would be neither a clear alarm nor a clear calm.
            needed = FULL_PACE_DURATION

    def posture(self, t: float) -> Posture:
        """The patient's posture at `t` seconds."""
        unrest, since = 0.0, 0.0
        for start, end in self.bouts:
            if start < t < end:
                unrest = ease(t, start, start + BOUT_RAMP) - ease(t, end - BOUT_RAMP, end)
                since = t - start
        breath = math.sin(math.tau * self._breath_rate * t)
        drift = self._drift * math.sin(0.5 * t + self._drift_phase)
        roll = turn(2.5 * unrest * math.sin(math.tau * 1.1 * since))
        trunk = Placement(HIPS - HIPS * roll - 0.0015j * breath, roll)
        head = head_on(trunk, self._head_tilt + 2 * drift + 9 * unrest * math.sin(math.tau * 1.3 * since))

        reaching_side = SIDES[self.hand]
        arms = {}
        for side in (-reaching_side, reaching_side):
            upper, lower = self._rest_angles[side]
            phase = math.tau * self._swing_rates[side] * since
            vigour = unrest * self._vigour[side]
            upper += vigour * (10 + 11 * math.sin(phase))
            sway = 3 * drift if side == reaching_side else 0.0
            lower += vigour * (14 + 36 * math.sin(phase - 0.6)) + sway
            arms[side] = bent_arm(trunk, side, upper, lower)
        posture = Posture(trunk, head, arms)

        if share := sum(reach.share(t) for reach in self._reaches):
            grip = posture.mouth + sided(0.038 + 0.036j, reaching_side) + 0.003 * math.sin(4 * t)
            elbow, via = (trunk(sided(point, reaching_side)) for point in (0.265 + 0.15j, -0.06 + 0.3j))
            arms[reaching_side] = move_arm(arms[reaching_side], elbow, grip, via, share)
        return posture

    def collisions(self) -> list[Interval]:
        """When the reaching hand is within `COLLISION_DISTANCE` of the mouth, to a hundredth of a second."""

        def is_near(t: float) -> bool:
            posture = self.posture(t)
            return abs(posture.arms[SIDES[self.hand]].hand - posture.mouth) < COLLISION_DISTANCE

        def crossing(far: float, near: float) -> float:
            while abs(far - near) > 0.002:
                middle = (far + near) / 2
                if is_near(middle):
                    near = middle
                else:
                    far = middle
            return round(near, 2)

        spans = ((crossing(each.start, each.arrival), crossing(each.end, each.release)) for each in self._reaches)
        return [(start, min(end, self._duration)) for start, end in spans if start < self._duration]
