"""The fields that a serializer has once for each event."""

from typing import Any

from rest_framework import serializers

from ..models import Run, Verdict, Video
from ..vision.alarms.events import EVENTS


class VerdictField(serializers.ChoiceField):
    """A run's verdict on one event. Its `source` is the run."""

    def __init__(self, event_key: str, **options: Any) -> None:
        super().__init__(Verdict.choices, **options)
        self._event = EVENTS[event_key]

    def get_attribute(self, instance: Run | Video) -> Any:
        """One of Verdict, or None where there is no run."""
        run: Any = super().get_attribute(instance)
        return run.verdict_on(self._event) if run else None


class LabelField(serializers.BooleanField):
    """A video's reference label for one event, or null."""

    def __init__(self, event_key: str) -> None:
        super().__init__(allow_null=True, required=False)
        self._event_key = event_key

    def get_attribute(self, video: Video) -> bool | None:
        """The label, which is None where the video has none."""
        return video.labels.get(self._event_key)
