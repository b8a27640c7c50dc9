"""Options and measures that the ward's tests share."""

import math

SMALL = (320, 180)
PLAIN = {"staff": "none", "light": "day", "bed_angle": 0}


def shoulder_width(points):
    return math.dist(points["left_shoulder"], points["right_shoulder"])
