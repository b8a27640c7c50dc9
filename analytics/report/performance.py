"""Tables of the alarms against the reference labels."""

from urllib.parse import urlencode

from processing.vision.alarms.events import EVENTS, Event

from ..results.schema import Basis, Metrics, Performance, Results
from .blocks import Chart, Section, Table, count, interval, linked, notes, number, only_if, percent
from .charts import intervals
from .definitions import Definitions, definitions_of

METRICS = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "f1": "F1",
}
BASES: dict[Basis, str] = {"tie": "Tied", "no_quorum": "Too few votes", "adjudicated": "Adjudicated"}

Alarms = dict[Event, Performance]  # of one profile


def alarms_by_profile(results: Results) -> dict[str, Alarms]:
    """Each profile's alarms. Where one profile scored every clip, its name here is blank."""
    return {
        profile: {EVENTS[key]: performance for key, performance in by_key.items()}
        for profile, by_key in results.performance_by_profile.items()
    }


def performance_sections(results: Results) -> list[Section]:
    """One section for each profile that scored some of the clips."""
    definitions = definitions_of(results)
    return [_section(profile, alarms, definitions) for profile, alarms in alarms_by_profile(results).items()]


def _section(profile: str, alarms: Alarms, definitions: Definitions) -> Section:
    leading = {event: performance.metrics for event, performance in alarms.items()}
    note = notes(definitions.leading_accuracy, _coverage(alarms))
    blocks: list[Table | Chart] = [_metrics_table("Performance, the paper's Table 5", leading, note)]
    if any(performance.unobservable.total for performance in alarms.values()):
        second = {event: definitions.second_metrics(performance) for event, performance in alarms.items()}
        note = notes(definitions.second_accuracy, _coverage(alarms))
        blocks.append(_metrics_table(definitions.second_accuracy_title, second, note))
    blocks += [
        _intervals_chart(alarms),
        *(_confusion_table(event, performance, profile) for event, performance in alarms.items()),
        _labels_table(alarms, profile),
        _delay_table(alarms, definitions),
        *(_subgroups_table(event, performance) for event, performance in alarms.items()),
    ]
    return Section(f"Alarms: {profile}" if profile else "Alarms", blocks)


def _metrics_table(title: str, by_event: dict[Event, Metrics], note: str) -> Table:
    rows, why_missing = [], []
    for event, metrics in by_event.items():
        for name, heading in METRICS.items():
            metric = metrics[name]
            cells = [number(metric.value), interval(metric.bootstrap), interval(metric.wilson), count(metric.n)]
            rows.append([event.name, heading, *cells])
            why_missing.append(only_if(metric.note, f"{event.name}: {metric.note}"))
    header = ["Alarm", "Metric", "Estimate", "Bootstrap 95% CI", "Wilson 95% CI", "n"]
    return Table(title, header, rows, notes(note, *why_missing), text_columns=2)


def _coverage(alarms: Alarms) -> str:
    """A sentence on how many of the labelled clips the system could observe."""
    shares = []
    for event, performance in alarms.items():
        observed = performance.confusion.total
        if labelled := observed + performance.unobservable.total:
            share = percent(observed / labelled)
            shares.append(f"{observed} of {labelled} labelled clips ({share}) for {event.name.lower()}")
    return only_if(shares, f"Coverage: {', and '.join(shares)}.")


def _intervals_chart(alarms: Alarms) -> Chart:
    points = []
    for series, (event, performance) in enumerate(alarms.items()):
        for name, heading in METRICS.items():
            metric = performance.metrics[name]
            label = f"{event.name} {heading if name == 'f1' else heading.lower()}"
            points.append((label, metric.value, metric.wilson or metric.bootstrap, series))
    note = "Wilson intervals, and the bootstrap for F1."
    return Chart("Performance with 95% intervals", intervals("Performance", points), note)


def _clips_link(clips: int, event: Event, profile: str, *, cell: str, label: str = "") -> str:
    """A count that leads to the page with those clips."""
    query = {"alarm": event.key, "cell": cell, "label": label, "profile": profile}
    return linked(clips, urlencode({name: value for name, value in query.items() if value}))


def _confusion_table(event: Event, performance: Performance, profile: str) -> Table:
    cells = {cell: _clips_link(clips, event, profile, cell=cell) for cell, clips in performance.confusion}
    unobserved = [
        _clips_link(clips, event, profile, cell="unobservable", label=label)
        for label, clips in performance.unobservable
    ]
    rows = [["Alarm", cells["tp"], cells["fp"]], ["Quiet", cells["fn"], cells["tn"]], ["Unobservable", *unobserved]]
    return Table(f"{event.name}: confusion matrix", ["System", "It happened", "It did not"], rows)


def _labels_table(alarms: Alarms, profile: str) -> Table:
    rows = []
    for event, performance in alarms.items():
        labels = performance.labels
        labelled = max(1, labels.positive + labels.negative)
        shares = [f"{clips} ({percent(clips / labelled)})" for clips in (labels.positive, labels.negative)]
        unlabelled = _clips_link(labels.unlabelled, event, profile, cell="unlabelled")
        bases = [count(performance.bases.get(basis, 0)) for basis in BASES]
        rows.append([event.name, *shares, unlabelled, *bases])
    return Table("Labels, the paper's Table 9", ["Event", "Positive", "Negative", "Unlabelled", *BASES.values()], rows)


def _delay_table(alarms: Alarms, definitions: Definitions) -> Table:
    columns = ["Least", "Lower quartile", "Median", "Upper quartile", "Most"]
    rows, unpaired = [], []
    for event, performance in alarms.items():
        delay = performance.delay
        if delay.unpaired:
            unpaired.append(f"{delay.unpaired} for {event.name.lower()}")
        if delay.n or delay.unpaired:
            quartiles = map(number, delay.quartiles) if delay.quartiles else [number(None)] * len(columns)
            rows.append([event.name, count(delay.n), *quartiles])
    left_out = only_if(unpaired, f"Clips left out for want of such an alarm: {', '.join(unpaired)}.")
    note = notes(definitions.delay, "Below zero, the alarm came first.", left_out)
    return Table("Alarm delay", ["Alarm", "Clips", *columns], rows, note)


def _subgroups_table(event: Event, performance: Performance) -> Table:
    rows = [
        [
            group.attribute,
            group.value,
            count(group.n),
            count(group.positives),
            number(group.metrics["recall"]),
            interval(group.recall_wilson),
            *(number(group.metrics[name]) for name in ("specificity", "precision", "f1")),
        ]
        for group in performance.subgroups
    ]
    header = ["Attribute", "Group", "n", "Positive", "Recall", "Wilson 95% CI", "Specificity", "Precision", "F1"]
    note = "A dash: the group has no clip that the figure needs."
    return Table(f"{event.name} by subgroup", header, rows, note, text_columns=2, is_detail=True)
