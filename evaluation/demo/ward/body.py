"""A person's proportions and posture, in metres from the point between the shoulders."""

from dataclasses import dataclass

from .geometry import Placement, sided, turn

SIDES = {"left": 1, "right": -1}
SHOULDER = 0.172 + 0j
UPPER_ARM, FOREARM = 0.28, 0.25
WRIST_TO_KNUCKLES = 0.09
LOWER_ARM = FOREARM + WRIST_TO_KNUCKLES
HEAD_CENTRE = -0.2j
MOUTH = 0.066j  # from the head's centre
NECK_PIVOT = -0.09j


@dataclass(frozen=True)
class Arm:
    """An arm seen from above: a part raised towards the camera is shorter than its true length."""

    shoulder: complex
    elbow: complex
    hand: complex  # the knuckles

    @property
    def wrist(self) -> complex:
        """The point on the lower arm where the hand begins."""
        return self.elbow + (self.hand - self.elbow) * FOREARM / LOWER_ARM


@dataclass(frozen=True)
class Posture:
    """Where a person's trunk, head and arms are in the room at one moment."""

    trunk: Placement
    head: Placement
    arms: dict[int, Arm]  # by side, in drawing order

    @property
    def mouth(self) -> complex:
        """Where the mouth is in the room."""
        return self.head(MOUTH)

    def outline(self, length: float) -> list[complex]:
        """The extreme points of a body that ends `length` metres below the shoulders."""
        points = [self.head(-0.13j), self.trunk(complex(-0.2, length)), self.trunk(complex(0.2, length))]
        for arm in self.arms.values():
            fingertips = arm.hand + (arm.hand - arm.wrist) * 0.8
            points += [joint + margin for joint in (arm.shoulder, arm.elbow, fingertips) for margin in (-0.05, 0.05)]
        return points


def head_on(trunk: Placement, tilt: float) -> Placement:
    """The head, tilted by `tilt` degrees about the neck."""
    return trunk.inner(Placement(NECK_PIVOT + (HEAD_CENTRE - NECK_PIVOT) * turn(tilt), turn(tilt)))


def bent_arm(trunk: Placement, side: int, upper_angle: float, lower_angle: float) -> Arm:
    """An arm lying flat. Angles are degrees outwards from pointing at the feet."""
    elbow = SHOULDER + UPPER_ARM * 1j * turn(-upper_angle)
    hand = elbow + LOWER_ARM * 1j * turn(-lower_angle)
    return Arm(*(trunk(sided(joint, side)) for joint in (SHOULDER, elbow, hand)))


def move_arm(arm: Arm, elbow: complex, hand: complex, via: complex, share: float) -> Arm:
    """`arm`, `share` of the way to a new elbow and hand, with the hand's path bending towards `via`."""
    rest = 1 - share
    curved = rest * rest * arm.hand + 2 * rest * share * via + share * share * hand
    return Arm(arm.shoulder, rest * arm.elbow + share * elbow, curved)
