"""A report as titled tables of text, for the page and the PDF."""

from typing import Any


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def _estimate(value: float | None, interval: Any, note: str) -> str:
    if value is None:
        return note
    return f"{value:.2f} [{_number(interval[0])}, {_number(interval[1])}]" if interval else f"{value:.2f}"


def lay_out(report: dict[str, Any]) -> dict[str, Any]:
    alarms = report["alarms"]
    metrics = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}
    simulated = report["simulated_raters"]
    return {
        "title": report["name"],
        "subtitle": f"{report['clips']} clips, {report['raters']} raters",
        "warning": f"{simulated} of the raters are simulated. These figures show no one's opinion."
        if simulated
        else "",
        "tables": [
            {
                "title": "Realism",
                "note": "Mean, SD and range of the clips' mean ratings, from 1 to 5.",
                "header": ["Item", "Clips", "Mean", "SD", "Lowest", "Highest"],
                "rows": [
                    [
                        item["label"],
                        str(item["n"]),
                        *(_number(item[key]) for key in ("mean", "sd", "lowest", "highest")),
                    ]
                    for item in report["realism"]
                ],
            },
            {
                "title": "Reliability",
                "note": "Of the alarm ratings, with clips as the targets.",
                "header": ["Alarm", "ICC(3,k) [95% CI]"],
                "rows": [
                    [name.title(), _estimate(found["icc"]["value"], found["icc"]["ci"], found["icc"]["note"])]
                    for name, found in alarms.items()
                ],
            },
            {
                "title": "Performance",
                "note": "Against the raters' majority, with 95% bootstrap intervals.",
                "header": ["Metric", *map(str.title, alarms)],
                "rows": [
                    *(
                        [title, *(_estimate(*found["metrics"][key].values()) for found in alarms.values())]
                        for key, title in metrics.items()
                    ),
                    ["Clips unobservable, tied or unrated", *(str(found["unscored"]) for found in alarms.values())],
                ],
            },
        ],
    }
