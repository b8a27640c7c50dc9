"""A grey room, and people placed in it by their landmarks or by a box."""

import numpy as np

from processing.vision.pose import landmarks
from processing.vision.pose.bends import Bends
from processing.vision.pose.box import Box
from processing.vision.pose.change import LightMeter
from processing.vision.pose.crops import Pyramid, Region
from processing.vision.pose.networks import Body
from processing.vision.room.person import Person
from processing.vision.room.view import View
from processing.vision.video.picture import black

PICTURE = Box(0, 0, 640, 360)
BED = Box(160, 170, 480, 300)  # seen from the side
SHOULDER_WIDTH = 44


def view_at(time, *dark_boxes):
    picture = black((640, 360), time)
    picture.planes[0][:] = 150
    for box in dark_boxes:
        picture.planes[0][box.window(1)] = 40
    pyramid = Pyramid(picture.planes)
    return View(time, pyramid, LightMeter().thumbnail(pyramid))


def body(hips, *, trunk, thigh, shin, knee=0, hip=0, pitch=0, legs_seen=True, turned_away=False):
    """`trunk` goes from the hips to the chest, and `thigh` and `shin` on from the hips, each as x and y in pixels."""
    hips, trunk = np.array(hips, float), np.array(trunk, float)
    across = np.array([-trunk[1], trunk[0]]) / np.linalg.norm(trunk) * SHOULDER_WIDTH / 2 * (-1 if turned_away else 1)
    points = np.ones((landmarks.LANDMARK_COUNT, 4))
    points[:, :2] = hips + trunk / 2
    points[landmarks.FACE, :2] = hips + 1.35 * trunk
    ends = {"SHOULDERS": trunk, "HIPS": 0, "KNEES": np.array(thigh)}
    ends |= dict.fromkeys(("ANKLES", "HEELS", "TOES"), np.add(thigh, shin))
    for name, offset in ends.items():
        points[getattr(landmarks, name), :2] = hips + offset + across, hips + offset - across
    points[landmarks.KNEES[0] :, landmarks.VISIBILITY] = legs_seen
    return Body(1.0, points, np.ones(landmarks.LANDMARK_COUNT), Region(*hips, 200), Bends(knee, hip, pitch))


def lying(x=320, y=210):
    return body((x, y), trunk=(-62, 0), thigh=(50, 0), shin=(50, 0))


def standing(x=420, y=230, **options):
    return body((x, y), trunk=(0, -62), thigh=(0, 50), shin=(0, 50), **options)


def sitting(x=380, y=220, **options):
    return body((x, y), trunk=(0, -62), thigh=(40, 15), shin=(0, 45), **{"knee": 75, "hip": 80} | options)


def person(pose, *, time=0, came_in=False):
    someone = Person(view_at(time), pose, None) if isinstance(pose, Box) else Person(view_at(time), PICTURE, pose)
    someone.came_in = came_in
    return someone
