"""Redraws the built-in practice clip and its overlay."""

import cv2

from evaluation.demo.ward.scene import make_scene
from processing.vision.alarms.profiles import StableProfile
from processing.vision.pipeline import Outputs, analyze
from processing.vision.video.writer import write_rgb

from . import CLEAN, OVERLAY

if __name__ == "__main__":
    scene = make_scene(
        21, behaviour="restless_reaching", staff="none", light="day", bed_angle=0, fps=15, size=(640, 360)
    )
    without_noise = (cv2.medianBlur(frame, 3) for frame in scene.frames())  # It keeps the files small.
    write_rgb(CLEAN, without_noise, size=scene.size, rate=scene.fps)
    analyze(CLEAN, StableProfile(), Outputs(OVERLAY))
