"""The privacy blur of the Zurich ICU paper: FFmpeg's `boxblur=6:1` at 640 pixels wide, scaled with the picture."""

import math

import av
import cv2

from .picture import Picture

RADIUS, AT_WIDTH = 6, 640  # pixels
WEAKEST, STRONGEST = 1.0, 8.0
FACE_AT_WEAKEST = 40  # pixels at AT_WIDTH: three of the blur's boxes, too few to hold eyes, nose and mouth apart


def strength_for(face_share: float) -> float:
    """The strength, in halves, that hides a face whose width is this share of the picture's longer side."""
    needed = math.ceil(2 * face_share * AT_WIDTH / FACE_AT_WEAKEST) / 2
    return min(STRONGEST, max(WEAKEST, needed))


def blur_radius(size: tuple[int, int], strength: float = WEAKEST) -> int:
    """The blur's radius in pixels, for a picture of `size`.

    It goes by the longer side, so that a phone held upright hides a face as well as one held sideways.
    """
    return max(1, round(RADIUS * strength * max(size) / AT_WIDTH))


def blurred(picture: Picture, strength: float = WEAKEST) -> Picture:
    """A blurred copy of the picture.

    As in FFmpeg, the colour planes get the same radius although they are half the size.
    """
    source = picture.frame
    frame = av.VideoFrame(source.width, source.height, "yuv420p")
    frame.colorspace = source.colorspace
    frame.color_primaries = source.color_primaries
    frame.color_trc = source.color_trc
    result = Picture(frame, picture.time)
    side = 2 * blur_radius((source.width, source.height), strength) + 1
    for sharp, soft in zip(picture.planes, result.planes, strict=True):
        cv2.blur(sharp, (side, side), dst=soft, borderType=cv2.BORDER_REFLECT)
    return result
