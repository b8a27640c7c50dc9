"""Where the alarms in a study's clips differ from the events that it asks about."""

from django.db.models import Count, Q

from processing.vision.alarms.events import ALARM, EVENTS, Event

from ..models import Study


def events_to_explain(study: Study) -> list[Event]:
    """The events of the raters' legend: those that the study asks about, and any other whose banner they could meet."""
    return [event for event in EVENTS.values() if event in study.instrument.events or _has_banner(study, event)]


def _has_banner(study: Study, event: Event) -> bool:
    if study.practice_run and study.practice_run.verdict_on(event) == ALARM:
        return True
    return study.clips.filter(**{f"run__verdicts__{event.key}": ALARM}).exists()


def warnings_before_opening(study: Study) -> list[str]:
    """A sentence for each event that a draft asks about and that some of its clips' runs did not look for."""
    if study.status != Study.Status.DRAFT:
        return []
    events = study.instrument.events
    lacking = {event.key: Count("pk", filter=~Q(run__verdicts__has_key=event.key)) for event in events}
    counts = study.clips.aggregate(**lacking)
    return [_warning(event, counts[event.key]) for event in events if counts[event.key]]


def _warning(event: Event, count: int) -> str:
    clips, them = ("1 clip was", "it") if count == 1 else (f"{count} clips were", "them")
    return (
        f"{clips} analysed without the {event.name.lower()} alarm, which this study asks about. Reprocess {them} with"
        f" a profile that has that alarm on, or the report will count {them} as unobservable."
    )
