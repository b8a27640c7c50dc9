"""An evaluation as one HTML page that needs no other file."""

from html import escape
from pathlib import Path
from typing import Any

from .boxes import LABELS

INPUT_NAMES = {"rgb": "Plain RGB", "encoded": "Encoded"}
STYLE = Path(__file__).with_name("evaluation_page.css")


def evaluation_page(evaluation: dict[str, Any]) -> str:
    """The HTML for what `evaluate` returned."""
    models = evaluation["models"]
    heads = "".join(f'<th scope="col">{name.title()}</th>' for name in (*LABELS, "all"))
    objects = ", ".join(f"{label} {count:,}" for label, count in models[0]["objects"].items())
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scene detector evaluation</title><style>{STYLE.read_text()}</style></head>
<body><main><h1>Scene detector evaluation</h1>
<p>Test clips: {len(evaluation["clips"]):,}. Labelled frames: {models[0]["frames"]:,}. Boxes: {objects}.
Clips left out because they or their patient were used in training: {evaluation["clips_left_out"]:,}.</p>
<h2>mAP@.5, in percent</h2>
<p>An encoded model gets its own last boxes in the blue channel, never the labels. A dash means that no such object
is labelled.</p>
<div class="wide" tabindex="0"><table><thead><tr><th scope="col">Model</th><th scope="col">Best epoch</th>{heads}</tr>
</thead><tbody>{"".join(map(_row, models))}</tbody></table></div>
<h2>Confusion matrices</h2>
<p>Columns are the truth and rows the prediction, for scores of {evaluation["confusion_least_score"]} or more. A cell
gives its share of the column, and its count. The row None holds missed objects, and the column None false boxes.</p>
<div class="matrices">{"".join(map(_matrix, models))}</div>
</main></body></html>
"""


def _name(model: dict[str, Any]) -> str:
    return f"{INPUT_NAMES[model['input']]}<small>{escape(model['model'])}, seed {model['seed']}</small>"


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{100 * share:.1f}"


def _row(model: dict[str, Any]) -> str:
    cells = "".join(f"<td>{_percent(value)}</td>" for value in model["ap50"].values())
    epochs = f"{model['best_epoch']}<small>of {model['epochs']}</small>"
    overall = f"<b>{_percent(model['map50'])}</b>"
    return f'<tr><th scope="row">{_name(model)}</th><td>{epochs}</td>{cells}<td>{overall}</td></tr>'


def _matrix(model: dict[str, Any]) -> str:
    names = [name.title() for name in (*LABELS, "none")]
    totals = [sum(column) for column in zip(*model["confusion"], strict=True)]
    heads = "".join(f'<th scope="col">{name}</th>' for name in names)
    rows = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(map(_cell, counts, totals, strict=True))}</tr>'
        for name, counts in zip(names, model["confusion"], strict=True)
    )
    return (
        f"<table><caption>{_name(model)}</caption><thead><tr><td></td>{heads}</tr></thead><tbody>{rows}</tbody></table>"
    )


def _cell(count: int, total: int) -> str:
    share = count / total if total else 0.0
    return f'<td style="background:rgb(70 150 235 / {0.7 * share:.2f})">{share:.2f}<small>{count:,}</small></td>'
