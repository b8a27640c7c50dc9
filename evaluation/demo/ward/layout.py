"""Where the camera looks and where the furniture stands."""

from dataclasses import dataclass

import cv2

from .geometry import Box, Placement, turn
from .options import Options, random_stream

BED_CENTRE, BED_WIDTH, BED_LENGTH = 0.53j, 1.06, 2.16  # metres, with rails and boards
DEVICE_SIZES = {"ventilator": (0.36, 0.40), "monitor": (0.40, 0.29), "pumps": (0.24, 0.36)}  # metres


@dataclass(frozen=True)
class Layout:
    """One scene's camera view and furniture."""

    view: Placement  # room metres to pixels
    size: tuple[int, int]
    nurse_side: int  # 1 is the patient's left; the ventilator stands opposite
    devices: dict[str, Placement]
    blanket_top: float  # metres below the shoulders

    def shows(self, box: Box) -> bool:
        """Whether any part of the box is in the picture."""
        width, height = self.size
        picture = ((width / 2, height / 2), (width, height), 0.0)
        overlap, _ = cv2.rotatedRectangleIntersection(picture, (box.centre, box.size, box.angle))
        return overlap != cv2.INTERSECT_NONE


def choose_layout(options: Options) -> Layout:
    """The layout that the scene's seed, size and bed angle give."""
    rng = random_stream(options.seed, "layout")
    width, height = options.size
    side = int(rng.choice([-1, 1]))
    rotation = turn(options.bed_angle)
    # A sideways bed needs a wider view, shifted towards the nurse, to keep the bedside in the picture.
    sideways = rotation.imag**2
    metres_shown = rng.uniform(1.4, 1.75) + 0.25 * sideways
    axis = rotation * min(height, width / 1.5) / metres_shown
    looked_at = complex(rng.uniform(-0.2, 0.2) * (1 - sideways) + 0.14 * side * sideways, rng.uniform(0.1, 0.2))

    def stand(x: float, y: float) -> Placement:
        return Placement(
            complex(x + rng.uniform(-0.03, 0.05) * x, y + rng.uniform(-0.05, 0.05)), turn(rng.normal(0, 5))
        )

    monitor_by_nurse = rng.random() < 0.5
    devices = {
        "ventilator": stand(-0.8 * side, -0.26),
        "monitor": stand(0.82 * side, -0.48) if monitor_by_nurse else stand(-0.83 * side, 0.24),
        "pumps": stand(-0.74 * side, 0.3) if monitor_by_nurse else stand(0.72 * side, -0.52),
    }
    view = Placement(complex(width, height) / 2 - axis * looked_at, axis)
    return Layout(view, options.size, side, devices, rng.uniform(0.36, 0.5))
