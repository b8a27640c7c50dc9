"""The overlay of the paper's Figure 3. It only draws what the rules concluded."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from ..alarms.events import COLLISION, Event
from ..alarms.profiles import Profile
from ..alarms.unobserved import unobservable_in
from ..pose.track import Sight
from ..video.picture import Picture, black, even
from .lettering import Colour, paste, tile, yuv

GREEN: Colour = (40, 200, 110)
RED: Colour = (240, 50, 50)
DEEP_RED: Colour = (190, 25, 30)
AMBER: Colour = (255, 185, 30)
BLUE: Colour = (30, 80, 140)
GREY: Colour = (85, 92, 100)
DARK: Colour = (18, 28, 36)
WHITE: Colour = (255, 255, 255)
ALARM_COLOURS = {"danger": (DEEP_RED, WHITE), "warning": (AMBER, DARK)}  # by severity: the ground and the ink

MIN_LONG_SIDE = 640  # pixels; smaller videos are enlarged so that the words stay sharp
AURA_OPACITY = 0.2
SUBPIXEL_BITS = 4


class Overlay:
    """Draws auras, status lines and scores on a video's pictures. Its own `size` is that of what it draws."""

    def __init__(self, *, size: tuple[int, int], source_size: tuple[int, int], profile: Profile) -> None:
        enlarge = max(1.0, MIN_LONG_SIDE / max(size))
        self.size = width, height = even(size[0] * enlarge), even(size[1] * enlarge)
        self._scale = width / source_size[0]
        self._profile = profile
        self._events = profile.events
        self._events_with_readouts = [event for event in self._events if event.measure.readouts]
        # A line is 20 CSS pixels high when a landscape video fills the width of a 360-pixel phone.
        self._line = even(max(12, min(max(width, height) / 18, width / 12, height / 7)))
        self._gap = even(self._line / 6)

    def draw_all(self, pictures: Iterable[Picture], readings: np.ndarray) -> Iterator[Picture]:
        """A picture for each reading. A gap gets a black one, or a player would show the last alarm throughout it."""
        remaining = iter(pictures)
        for reading in readings:
            is_gap = reading["sight"] == Sight.NO_PICTURE
            yield self.draw(black(self.size, float(reading["time"])) if is_gap else next(remaining), reading)

    def draw(self, picture: Picture, reading: np.void) -> Picture:
        """Returns the picture with the reading drawn on it. The one passed in may be drawn on too."""
        frame = picture.frame
        if (frame.width, frame.height) != self.size:
            frame = frame.reformat(*self.size, interpolation="BICUBIC")
        frame.make_writable()  # The decoder still predicts later frames from this one.
        drawn = Picture(frame, picture.time)
        planes = drawn.planes
        if COLLISION in self._events:
            self._auras(planes, reading)
        self._status(planes, reading)
        self._readouts(planes, reading)
        return drawn

    def _alarming_series(self, event: Event, reading: np.void) -> list[bool]:
        """For each series of the event's measure, whether the alarm is on because of it."""
        is_on = bool(reading[event.key])
        if len(event.measure.series) == 1:
            return [is_on]
        return ((reading[event.measure.field] > self._profile.threshold_of(event)) & is_on).tolist()

    def _auras(self, planes: list[np.ndarray], reading: np.void) -> None:
        """The guarded zones and the hands: red where they raise the collision alarm, and otherwise green."""
        at_risk = self._alarming_series(COLLISION, reading)
        touched = reading["nearest_zone"][at_risk].tolist()
        for index, circle in enumerate(reading["zones"].tolist()):
            alarmed = index in touched if touched else reading[COLLISION.key]
            self._aura(planes, circle, RED if alarmed else GREEN)
        for circle, alarmed in zip(reading["hands"].tolist(), at_risk, strict=True):
            self._aura(planes, circle, RED if alarmed else GREEN)

    def _aura(self, planes: list[np.ndarray], circle: list[float], colour: Colour) -> None:
        if math.isnan(sum(circle)):
            return
        for plane, value, step in zip(planes, yuv(colour), (1, 2, 2), strict=True):
            x, y, radius = (length * self._scale / step for length in circle)
            ring = max(1, round(self._line / 18 / step))
            margin = radius + ring + 1
            left, top = max(0, int(x - margin)), max(0, int(y - margin))
            area = plane[top : max(0, int(y + margin)), left : max(0, int(x + margin))]
            if area.size:
                cx, cy, r = (round(length * 2**SUBPIXEL_BITS) for length in (x - left, y - top, radius))
                filled = cv2.circle(area.copy(), (cx, cy), r, [value], cv2.FILLED, cv2.LINE_8, SUBPIXEL_BITS)
                cv2.addWeighted(filled, AURA_OPACITY, area, 1 - AURA_OPACITY, 0, dst=area)
                cv2.circle(area, (cx, cy), r, [value], ring, cv2.LINE_AA, SUBPIXEL_BITS)

    def status_lines(self, reading: np.void) -> list[tuple[str, Colour, Colour]]:
        """The lines in the top corner, each with its ground and its ink."""
        lines = [
            (f"{event.name.upper()} ALARM", *ALARM_COLOURS[event.severity])
            for event in self._events
            if reading[event.key]
        ]
        unseen, reason = unobservable_in(reading, self._events)
        if unseen:
            # While the bed is still watched or its alarm is on, the line names the events that it is about.
            words = reason if unseen == self._events else ", ".join(event.name.lower() for event in unseen)
            lines.append((f"Unobservable: {words}", GREY, WHITE))
        lines = lines or [("No alarm", DARK, GREEN)]
        if reading["staff"]:
            lines.append(("Staff at the bedside", BLUE, WHITE))
        return lines

    def _status(self, planes: list[np.ndarray], reading: np.void) -> None:
        for row, (text, ground, ink) in enumerate(self.status_lines(reading)):
            words = tile(text, ground=ground, ink=ink, height=self._line)
            paste(planes, words, self._gap, self._gap + row * (self._line + self._gap))

    def _readouts(self, planes: list[np.ndarray], reading: np.void) -> None:
        """Each series' value along the bottom, in its alarm's colours while it raises that."""
        height = even(self._line * 0.85)
        width = even(height * 3.5)
        left, top = self._gap, self.size[1] - height - self._gap
        for event in self._events_with_readouts:
            values = np.atleast_1d(reading[event.measure.field]).tolist()
            alarming = self._alarming_series(event, reading)
            for series, value, is_alarming in zip(event.measure.series, values, alarming, strict=True):
                ground, ink = ALARM_COLOURS[event.severity] if is_alarming else (DARK, WHITE)
                text = f"{series.readout}  {_short_number(value)}"
                paste(planes, tile(text, ground=ground, ink=ink, height=height, width=width), left, top)
                left += width + self._gap


def _short_number(value: float) -> str:
    if math.isnan(value):
        return "--"
    return f"{value:.2f}" if value < 10 else f"{value:.0f}"
