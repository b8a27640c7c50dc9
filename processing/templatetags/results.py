"""Filters that show results: figures rounded as in the report's tables, and a run's verdicts and timeline."""

from collections.abc import Iterable
from typing import Any

from django.template import Library

from ..formats.rounding import rounded
from ..models import Run
from ..vision.alarms.events import Event

register = Library()


@register.filter
def figure(value: float | None) -> str:
    """The value with two decimals, or a dash for None."""
    return "–" if value is None else rounded(value, "z.2f")


@register.filter
def percent(share: float) -> str:
    """The share as a percentage with one decimal."""
    return rounded(share, ".1%")


@register.filter
def verdict_on(run: Run, event: Event) -> str:
    """The run's verdict on the event."""
    return run.verdict_on(event)


@register.filter
def timeline_lanes(events: Iterable[Event]) -> list[dict[str, Any]]:
    """What static/js/timeline.js needs to draw a lane for each event."""
    return [
        {
            "event": event.key,
            "name": event.name,
            "severity": event.severity,
            "title": event.measure.title,
            "series": [{"key": series.key, "side": series.side} for series in event.measure.series],
            "threshold": event.measure.threshold,
            "highest": event.measure.highest,
            "is_from_boxes": event.measure.is_from_boxes,
        }
        for event in events
    ]
