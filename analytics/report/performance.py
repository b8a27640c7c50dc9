"""Tables of the alarms against the reference labels."""

from urllib.parse import urlencode

from .blocks import Chart, Figures, Section, Table, count, interval, linked, notes, number, percent
from .charts import intervals
from .definitions import Definitions, definitions_of

METRICS = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "f1": "F1",
}
BASES = {"tie": "Tied", "no_quorum": "Too few votes", "adjudicated": "Adjudicated"}


def _metrics_table(title: str, alarms: Figures, key: str, note: str) -> Table:
    metrics = [(alarm, name, found[key][name]) for alarm, found in alarms.items() for name in METRICS]
    rows = [
        [
            alarm.title(),
            METRICS[name],
            number(metric["value"]),
            interval(metric["bootstrap"]),
            interval(metric["wilson"]),
            count(metric["n"]),
        ]
        for alarm, name, metric in metrics
    ]
    why = (f"{alarm.title()}: {metric['note']}" for alarm, _, metric in metrics if metric["note"])
    return Table(
        title,
        ["Alarm", "Metric", "Estimate", "Bootstrap 95% CI", "Wilson 95% CI", "n"],
        rows,
        notes(note, *why),
        words=2,
    )


def _clips_link(clips: int, **query: str) -> str:
    return linked(clips, urlencode({name: value for name, value in query.items() if value}))


def _confusion_table(alarm: str, found: Figures, profile: str) -> Table:
    def cell(name: str) -> str:
        return _clips_link(found["confusion"][name], alarm=alarm, cell=name, profile=profile)

    unseen = [
        _clips_link(found["unobservable"][label], alarm=alarm, cell="unobservable", label=label, profile=profile)
        for label in ("positive", "negative")
    ]
    rows = [["Alarm", cell("tp"), cell("fp")], ["Quiet", cell("fn"), cell("tn")], ["Unobservable", *unseen]]
    return Table(f"{alarm.title()}: confusion matrix", ["System", "It happened", "It did not"], rows)


def _labels_table(alarms: Figures, profile: str) -> Table:
    rows = []
    for alarm, found in alarms.items():
        labels = found["labels"]
        labelled = max(1, labels["positive"] + labels["negative"])
        shares = [f"{labels[side]} ({percent(labels[side] / labelled)})" for side in ("positive", "negative")]
        unlabelled = _clips_link(labels["unlabelled"], alarm=alarm, cell="unlabelled", profile=profile)
        rows.append([alarm.title(), *shares, unlabelled, *(count(found["bases"].get(basis, 0)) for basis in BASES)])
    return Table("Labels, the paper's Table 9", ["Event", "Positive", "Negative", "Unlabelled", *BASES.values()], rows)


def _intervals_chart(alarms: Figures) -> Chart:
    points = [
        (
            f"{alarm.title()} {title if name == 'f1' else title.lower()}",
            found["metrics"][name]["value"],
            found["metrics"][name]["wilson"] or found["metrics"][name]["bootstrap"],
            series,
        )
        for series, (alarm, found) in enumerate(alarms.items())
        for name, title in METRICS.items()
    ]
    note = "Wilson intervals, and the bootstrap for F1."
    return Chart("Performance with 95% intervals", intervals("Performance", points), note)


def _coverage(alarms: Figures) -> str:
    shares = []
    for alarm, found in alarms.items():
        observed = sum(found["confusion"].values())
        if labelled := observed + sum(found["unobservable"].values()):
            shares.append(f"{observed} of {labelled} labelled clips ({percent(observed / labelled)}) for {alarm}")
    return f"Coverage: {', and '.join(shares)}." if shares else ""


def _delay_table(alarms: Figures, definitions: Definitions) -> Table:
    rows, unpaired = [], []
    for alarm, found in alarms.items():
        delay = found["delay"]
        if delay.get("unpaired"):
            unpaired.append(f"{delay['unpaired']} for {alarm}")
        if delay["n"] or delay.get("unpaired"):
            rows.append([alarm.title(), count(delay["n"]), *map(number, delay["quartiles"] or [None] * 5)])
    left_out = f"Clips left out for want of such an alarm: {', '.join(unpaired)}." if unpaired else ""
    return Table(
        "Alarm delay",
        ["Alarm", "Clips", "Least", "Lower quartile", "Median", "Upper quartile", "Most"],
        rows,
        notes(definitions.delay, "Below zero, the alarm came first.", left_out),
    )


def _subgroups_table(alarm: str, found: Figures) -> Table:
    rows = [
        [
            group["attribute"],
            group["value"],
            count(group["n"]),
            count(group["positives"]),
            number(group["metrics"]["recall"]),
            interval(group["recall_wilson"]),
            *(number(group["metrics"][name]) for name in ("specificity", "precision", "f1")),
        ]
        for group in found["subgroups"]
    ]
    header = ["Attribute", "Group", "n", "Positive", "Recall", "Wilson 95% CI", "Specificity", "Precision", "F1"]
    note = "A dash: the group has no clip that the figure needs."
    return Table(f"{alarm.title()} by subgroup", header, rows, note, words=2, is_detail=True)


def alarms_by_profile(figures: Figures) -> dict[str, Figures]:
    """Each profile's figures of the alarms. Where one profile scored every clip, its name here is blank."""
    return {each["profile"]: each["alarms"] for each in figures.get("by_profile", ())} or {"": figures["alarms"]}


def performance_sections(figures: Figures) -> list[Section]:
    definitions = definitions_of(figures)
    return [_section(profile, alarms, definitions) for profile, alarms in alarms_by_profile(figures).items()]


def _section(profile: str, alarms: Figures, definitions: Definitions) -> Section:
    leading_note = notes(definitions.leading_accuracy, _coverage(alarms))
    blocks: list[Table | Chart] = [_metrics_table("Performance, the paper's Table 5", alarms, "metrics", leading_note)]
    if any(any(found["unobservable"].values()) for found in alarms.values()):
        note = notes(definitions.second_accuracy, _coverage(alarms))
        blocks.append(_metrics_table(definitions.second_accuracy_title, alarms, definitions.second_accuracy_key, note))
    blocks += [
        _intervals_chart(alarms),
        *(_confusion_table(alarm, found, profile) for alarm, found in alarms.items()),
        _labels_table(alarms, profile),
        _delay_table(alarms, definitions),
        *(_subgroups_table(alarm, found) for alarm, found in alarms.items()),
    ]
    return Section(f"Alarms: {profile}" if profile else "Alarms", blocks)
