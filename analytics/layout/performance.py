"""Tables of the alarms against the reference labels."""

from .blocks import Chart, Figures, Section, Table, count, interval, linked, notes, number, percent
from .charts import curves, intervals

METRICS = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "f1": "F1",
}
PAPER_METRICS = ("accuracy", "precision", "recall", "f1")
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


def _confusion_table(alarm: str, found: Figures) -> Table:
    def cell(name: str, clips: int | None = None) -> str:
        return linked(found["confusion"][name] if clips is None else clips, f"alarm={alarm}&cell={name}")

    unseen = [cell("unobservable", found["unobservable"][label]) for label in ("positive", "negative")]
    rows = [["Alarm", cell("tp"), cell("fp")], ["Quiet", cell("fn"), cell("tn")], ["Unobservable", *unseen]]
    return Table(f"{alarm.title()}: confusion matrix", ["System", "It happened", "It did not"], rows)


def _label_row(alarm: str, found: Figures) -> list[str]:
    labels = found["labels"]
    shares = [
        f"{labels[side]} ({percent(labels[side] / max(1, labels['positive'] + labels['negative']))})"
        for side in ("positive", "negative")
    ]
    unlabelled = linked(labels["unlabelled"], f"alarm={alarm}&cell=unlabelled")
    return [alarm.title(), *shares, unlabelled, *(count(found["bases"].get(basis, 0)) for basis in BASES)]


def performance_section(figures: Figures) -> Section:
    alarms = figures["alarms"]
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
    blocks: list[Table | Chart] = [
        _metrics_table(
            "Performance, the paper's Table 5",
            alarms,
            "metrics",
            "Unobservable and unlabelled clips are left out here, and counted below.",
        ),
        Chart(
            "Performance with 95% intervals",
            intervals("Performance", points),
            "Wilson intervals, and the bootstrap for F1.",
        ),
        *(_confusion_table(alarm, found) for alarm, found in alarms.items()),
        Table(
            "Labels, the paper's Table 9",
            ["Event", "Positive", "Negative", "Unlabelled", *BASES.values()],
            [_label_row(*pair) for pair in alarms.items()],
        ),
    ]
    if any(found["unobservable"]["positive"] for found in alarms.values()):
        blocks.append(
            _metrics_table("Worst case", alarms, "worst_case", "Each unobservable positive counts as missed.")
        )
    delays = [
        [alarm.title(), count(found["delay"]["n"]), *map(number, found["delay"]["quartiles"])]
        for alarm, found in alarms.items()
        if found["delay"]["n"]
    ]
    note = "Seconds from the raters' median onset to the alarm, for true positives. Below zero, the alarm came first."
    blocks.append(
        Table(
            "Alarm delay",
            ["Alarm", "Clips", "Least", "Lower quartile", "Median", "Upper quartile", "Most"],
            delays,
            note,
        )
    )
    for alarm, found in alarms.items():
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
        blocks.append(
            Table(
                f"{alarm.title()} by subgroup",
                header,
                rows,
                "A dash: the group has no clip that the figure needs.",
                words=2,
                is_detail=True,
            )
        )
    return Section("Alarms", blocks)


def sweep_section(figures: Figures, sweep: Figures) -> Section:
    rated, profile = " and ".join(figures["design"]["profiles"]), sweep["profile"]
    comparison = [
        [
            alarm.title(),
            title,
            number(found["rated"][name]),
            number(found["this"][name]),
            number(found["difference"][name]["value"], "+z.2f"),
            interval(found["difference"][name]["bootstrap"]),
        ]
        for alarm, found in sweep["comparison"].items()
        for name, title in METRICS.items()
    ]
    unseen = ", ".join(f"{found['unobservable']} for {alarm}" for alarm, found in sweep["comparison"].items())
    counting = f"Here an unobservable clip counts as no alarm. With {profile} there are {unseen}."
    blocks: list[Table | Chart] = [
        Table(
            f"{profile} against the rated alarms",
            ["Alarm", "Metric", f"Rated: {rated}", profile, "Difference", "Paired 95% CI"],
            comparison,
            f"An interval that holds zero shows no clear difference. {counting}",
            words=2,
        )
    ]
    for alarm, curve in sweep["curves"].items():
        rows = [
            [row["setting"], count(row[alarm]["n"]), *(number(row[alarm][name]) for name in PAPER_METRICS)]
            for row in sweep["robustness"]
        ]
        note = (
            "Each fold's setting is the best of 27 by mean F1 on a third of the clips, scored on the rest. A dash is"
            " undefined."
        )
        blocks.append(
            Table(
                f"{alarm.title()} with {profile}, the paper's Table 10",
                ["Setting", "n", *(METRICS[name] for name in PAPER_METRICS)],
                rows,
                note,
            )
        )
        series = {METRICS[name]: [point[name] for point in curve] for name in ("recall", "precision", "specificity")}
        title = f"{alarm.title()} threshold with {profile} (exploratory)"
        warning = "A threshold picked from this curve must be tested on other clips."
        blocks.append(Chart(title, curves(title, [point["threshold"] for point in curve], series), warning))
    return Section(f"Robustness: {profile}", blocks)
