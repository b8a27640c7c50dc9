"""Tables of a robustness analysis: a profile against the rated alarms, its variations, and threshold curves."""

from processing.vision.alarms.events import EVENTS, Event

from ..results.schema import Comparison, Results, Robustness
from .blocks import Chart, Section, Table, count, interval, number
from .charts import curves
from .definitions import definitions_of
from .performance import METRICS

PAPER_METRICS = ("accuracy", "precision", "recall", "f1")
CURVE_METRICS = ("recall", "precision", "specificity")


def robustness_title(profile: str) -> str:
    """The title of the section on this profile's analysis."""
    return f"Robustness: {profile}"


def robustness_section(results: Results, analysis: Robustness) -> Section:
    """The comparison with each profile whose alarms were rated, then each event's variations and curves."""
    counting = definitions_of(results).in_comparisons
    comparisons = analysis.comparison_by_profile or {" and ".join(results.design.profiles): analysis.comparison}
    blocks: list[Table | Chart] = [
        _comparison_table(comparison, rated=rated, profile=analysis.profile, counting=counting)
        for rated, comparison in comparisons.items()
    ]
    for key in analysis.curves:
        blocks += [_settings_table(analysis, EVENTS[key]), _curves_chart(analysis, EVENTS[key])]
    return Section(robustness_title(analysis.profile), blocks)


def _comparison_table(by_event: dict[str, Comparison], *, rated: str, profile: str, counting: str) -> Table:
    rows = [
        [
            EVENTS[key].name,
            heading,
            number(getattr(comparison.rated, name)),
            number(getattr(comparison.this, name)),
            number(comparison.difference[name].value, "+z.2f"),
            interval(comparison.difference[name].bootstrap),
        ]
        for key, comparison in by_event.items()
        for name, heading in METRICS.items()
    ]
    unseen = ", ".join(f"{found.unobservable} for {EVENTS[key].name.lower()}" for key, found in by_event.items())
    return Table(
        f"{profile} against the rated alarms of {rated}",
        ["Alarm", "Metric", f"Rated: {rated}", profile, "Difference", "Paired 95% CI"],
        rows,
        f"An interval that holds zero shows no clear difference. {counting} With {profile} there are {unseen}.",
        text_columns=2,
    )


def _settings_table(analysis: Robustness, event: Event) -> Table:
    rows = []
    for setting in analysis.robustness:
        estimates = setting.estimates[event.key]
        metrics = [number(getattr(estimates, name)) for name in PAPER_METRICS]
        rows.append([setting.setting, count(estimates.n), *metrics])
    return Table(
        f"{event.name} with {analysis.profile}, the paper's Table 10",
        ["Setting", "n", *(METRICS[name] for name in PAPER_METRICS)],
        rows,
        "Each fold's setting is the best of 27 by mean F1 on a third of the clips, scored on the rest."
        " A dash is undefined.",
    )


def _curves_chart(analysis: Robustness, event: Event) -> Chart:
    points = analysis.curves[event.key]
    series = {METRICS[name]: [getattr(point, name) for point in points] for name in CURVE_METRICS}
    title = f"{event.name} threshold with {analysis.profile} (exploratory)"
    svg = curves(title, [point.threshold for point in points], series)
    return Chart(title, svg, "A threshold picked from this curve must be tested on other clips.")
