"""Tables of a robustness analysis: a profile against the rated alarms, its variations, and threshold curves."""

from .blocks import Chart, Figures, Section, Table, count, interval, number
from .charts import curves
from .definitions import definitions_of
from .performance import METRICS

PAPER_METRICS = ("accuracy", "precision", "recall", "f1")


def sweep_title(profile: str) -> str:
    return f"Robustness: {profile}"


def _comparison_table(comparison: Figures, *, rated: str, profile: str, counting: str) -> Table:
    rows = [
        [
            alarm.title(),
            title,
            number(found["rated"][name]),
            number(found["this"][name]),
            number(found["difference"][name]["value"], "+z.2f"),
            interval(found["difference"][name]["bootstrap"]),
        ]
        for alarm, found in comparison.items()
        for name, title in METRICS.items()
    ]
    unseen = ", ".join(f"{found['unobservable']} for {alarm}" for alarm, found in comparison.items())
    return Table(
        f"{profile} against the rated alarms of {rated}",
        ["Alarm", "Metric", f"Rated: {rated}", profile, "Difference", "Paired 95% CI"],
        rows,
        f"An interval that holds zero shows no clear difference. {counting} With {profile} there are {unseen}.",
        words=2,
    )


def sweep_section(figures: Figures, sweep: Figures) -> Section:
    profile, counting = sweep["profile"], definitions_of(figures).in_comparisons
    comparisons = sweep.get("comparison_by_profile") or {
        " and ".join(figures["design"]["profiles"]): sweep["comparison"]
    }
    blocks: list[Table | Chart] = [
        _comparison_table(comparison, rated=rated, profile=profile, counting=counting)
        for rated, comparison in comparisons.items()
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
    return Section(sweep_title(profile), blocks)
