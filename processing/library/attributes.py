"""The attributes of the paper's Table 1. A video may have others, and other values, from an imported table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ..formats.tables import column_key
from ..models import Video
from ..vision.alarms.events import EVENTS

TABLE_1 = {
    "gendered_appearance": ("Male", "Female"),
    "racial_appearance": ("Black", "Asian", "White", "Hispanic/Latino"),
    "behaviour": ("Movement", "Calm"),
    "camera_angle": ("Vertical", "Diagonal", "Horizontal"),
    "full_body_visibility": ("No", "Yes"),
    "medical_staff": ("None", "Interaction", "Presence"),
}
NOT_GIVEN = "Not given"


def title_of(attribute: str) -> str:
    """An attribute's key as a heading: "Camera angle" for "camera_angle"."""
    return attribute.replace("_", " ").capitalize()


def usual_spelling(attribute: str, value: str) -> str:
    """Table 1's spelling of a value that differs from it only in case or punctuation. Any other is kept as it is."""
    for usual in TABLE_1.get(attribute, ()):
        if column_key(usual) == column_key(value):
            return usual
    return value


def details_of(video: Video) -> list[tuple[str, str]]:
    """What is known about the video, as a title and a value for each fact that is not blank."""
    facts = video.attributes | {
        "split": video.get_split_display(),
        "tags": ", ".join(map(str, video.tags.all())),
        "generator": video.generator,
        "prompt": video.prompt,
    }
    for event in EVENTS.values():
        if event.key in video.labels:
            facts[event.label_name] = "Yes" if video.labels[event.key] else "No"
    return [(title_of(name), value) for name, value in facts.items() if value]


def composition(attributes: Iterable[Mapping[str, str]]) -> list[dict[str, Any]]:
    """Table 1: for each attribute, how many of the videos have each value."""
    videos = list(attributes)
    groups = []
    for attribute, usual in TABLE_1.items():
        counts = Counter(video.get(attribute, NOT_GIVEN) for video in videos)
        others = sorted(counts.keys() - set(usual), key=lambda value: (value == NOT_GIVEN, value))  # with that last
        values = [*usual, *others]
        rows = [{"value": value, "n": counts[value], "share": counts[value] / max(1, len(videos))} for value in values]
        groups.append({"attribute": attribute, "title": title_of(attribute), "values": rows})
    return groups
