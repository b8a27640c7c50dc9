"""The events that the built-in rules can detect.

Results, overlays, timelines, filters, labels, questionnaires and reports all take their events from EVENTS, so that no
column, template or script names one. docs/architecture.md says how to add another.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..pose.landmarks import SIDES

ALARM, QUIET, UNOBSERVABLE = "alarm", "quiet", "unobservable"  # the verdicts on one event in one video


@dataclass(frozen=True)
class Series:
    """One number that the rules measure in every frame, under each name that it is shown by."""

    key: str  # in a timeline's JSON
    name: str  # in the timeline's legend
    heading: str  # in frames.csv
    readout: str = ""  # on the overlay, where a phone has room for only three
    side: Literal["left", "right", ""] = ""  # of the patient, which picks its colour


@dataclass(frozen=True, kw_only=True)
class Measure:
    """What the rules compare with a threshold to raise an event's alarm."""

    field: str  # of the readings; it holds one value of each series, and NaN where that could not be measured
    series: tuple[Series, ...]
    title: str  # of its lane in the timeline
    meaning: str = ""  # of its readouts, for the raters' legend
    threshold: str  # the name of a profile's parameter. Only a method that has this parameter looks for the event.
    highest: float | None = None  # if its scale ends
    # Without a value the event is unobserved, unless that only means that there is nothing to measure.
    may_be_absent: bool = False
    # It comes from where the patient and the bed are, and so can have a value while her pose is not seen.
    is_from_boxes: bool = False

    def values_in(self, readings: np.ndarray) -> np.ndarray:
        """Its values, with a row for each reading and a column for each series."""
        return readings[self.field].reshape(-1, len(self.series))

    @property
    def readouts(self) -> str:
        """The names of its series on the overlay, such as "LH, RH". It is empty if none is shown there."""
        return ", ".join(series.readout for series in self.series if series.readout)


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that can happen in a video, which raters are asked about and an alarm should announce."""

    key: str  # in results, exports, the API and the keys of questions. It is stored, so it never changes.
    name: str
    question: str  # to a rater who has seen the clip without alarms
    silence_is_right: str  # ends the hint "Staying silent is right when …"
    alarm_means: str  # a sentence for the raters' legend
    in_plain_words: str  # ends "video alarms for …" in the ethics packet
    severity: Literal["danger", "warning"]  # which picks its colours: red or amber
    measure: Measure
    is_optional: bool = False  # It is not one of the paper's, and a study asks about it only on request.
    # From an episode's readings and the zones' names to where it happened, and how a page words that.
    locate: Callable[[np.ndarray, list[str]], dict[str, Any]] | None = None
    location_words: str = ""

    @property
    def label_name(self) -> str:
        """What its reference label is called in imported tables, in forms and in the API."""
        return f"{self.key}_label"

    def describe(self, episode: dict[str, Any]) -> str:
        """Where one of its episodes happened, in words. It is empty for an event that has no location."""
        return self.location_words.format_map(episode)


def closest_hand(readings: np.ndarray, zone_names: list[str]) -> dict[str, Any]:
    """The highest hand score among the readings as `peak`, with its `hand` and `zone`."""
    scores = np.nan_to_num(readings["scores"])
    frame, hand = np.unravel_index(scores.argmax(), scores.shape)
    zone = zone_names[readings["nearest_zone"][frame, hand]]
    return {"peak": round(float(scores[frame, hand]), 3), "hand": SIDES[hand], "zone": zone}


COLLISION = Event(
    key="collision",
    name="Collision",
    question="Did the patient's hand go to or near the breathing tube?",
    silence_is_right="no hand goes near the tube",
    alarm_means="A hand is at the tube.",
    in_plain_words="a hand nearing the airway tube",
    severity="danger",
    measure=Measure(
        field="scores",
        series=(
            Series(key="left_hand", name="Left hand", heading="left_hand", readout="LH", side="left"),
            Series(key="right_hand", name="Right hand", heading="right_hand", readout="RH", side="right"),
        ),
        title="Hand near a line",
        meaning="how near the left and right hand are, from 0 to 1",
        threshold="score_threshold",
        highest=1,
        may_be_absent=True,  # Hands under the blanket are not at the tube.
    ),
    locate=closest_hand,
    location_words="{hand} hand at the {zone}",
)
AGITATION = Event(
    key="agitation",
    name="Agitation",
    question="Was the patient agitated or restless?",
    silence_is_right="the patient is calm",
    alarm_means="The patient is moving fast.",
    in_plain_words="agitation",
    severity="warning",
    measure=Measure(
        field="speed",
        series=(Series(key="speed", name="Movement", heading="velocity", readout="VEL"),),
        title="Movement",
        meaning="how fast the patient is moving",
        threshold="speed_threshold",
    ),
)
BED_EXIT = Event(
    key="bed_exit",
    name="Bed exit",
    question="Did the patient leave the bed or fall from it?",
    silence_is_right="the patient only rolls over, sits up, gets into bed or stays there",
    alarm_means="The patient has left the bed or fallen from it.",
    in_plain_words="leaving the bed or falling from it",
    severity="danger",
    measure=Measure(
        field="off_bed",
        series=(Series(key="off_bed", name="Off the bed", heading="off_bed"),),
        title="Off the bed",
        threshold="exit_threshold",
        highest=1,
        is_from_boxes=True,
    ),
    is_optional=True,
)
EVENTS = {event.key: event for event in (COLLISION, AGITATION, BED_EXIT)}
PAPER_EVENTS = [event for event in EVENTS.values() if not event.is_optional]
OPTIONAL_EVENTS = {event.key: event for event in EVENTS.values() if event.is_optional}
EVENTS_BY_LABEL_NAME = {event.label_name: event for event in EVENTS.values()}
