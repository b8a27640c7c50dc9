"""The publication bundle: data, codebook, figures, methods, and an R script that recomputes the main figures."""

import json
import zipfile
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from django.utils.text import slugify

from analytics.results.answers import NO_CLIP
from analytics.results.study import Report
from processing.vision.alarms.events import EVENTS

from ..blocks import Chart, notes
from ..document import Document
from ..methods import methods

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
COLUMNS = {
    "rater": "A pseudonym",
    "simulated": "1 for a simulated rater",
    "clip": "The clip's code; blank for questions about no clip",
    "is_repeat": "1 for the second showing of a repeated clip, which the report uses only for consistency",
    "question": "One of the keys below",
    "value": "The answer. A cleared or moot answer has no row",
    "profile": "The profile that scored the clip. Performance is computed for each profile apart",
    "*_verdict": "alarm, quiet or unobservable",
    "*_start": "When the first alarm began, in seconds",
    "*_label": "The reference label: 1, 0, or blank for none",
    "*_basis": "majority, adjudicated or imported; or why there is no label: tie, no_quorum or missing",
    "*_yes, *_no": "The raters' votes",
    "*_onset": "The median of the onsets that raters marked, in seconds",
    "*_cell": "tp, fp, fn, tn, unobservable or unlabelled",
}


def report_bundle(report: Report, document: Document, *, identifying: bool) -> bytes:
    """Without `identifying` it has no free text and no rater's own demographics."""
    figures = report.figures
    shared = [
        each for each in figures["questions"] if identifying or (each["kind"] != "text" and each["part"] != "about")
    ]
    long = _long(report, [question["key"] for question in shared])
    wide = long.pivot(
        index=["rater", "simulated", "clip", "is_repeat"], columns="question", values="value"
    ).reset_index()
    erased = figures["flow"]["answers"] - len(report.answers)
    readme = notes(
        f"{document.title}: {document.subtitle}.",
        document.warning,
        "It holds free text and each rater's demographics, which can identify her." * identifying,
        f"{erased} answers were erased on withdrawal after the figures were saved." * bool(erased),
        "Run `Rscript recompute.R` in this folder. Text that a spreadsheet would run as a formula has a ' before it.",
    )
    files = {
        "README.txt": readme,
        "methods.txt": "\n\n".join(methods(figures)),
        "report.json": json.dumps(figures, indent=1),
        "recompute.R": Path(__file__).with_name("recompute.R").read_text(),
        "ratings_long.csv": _csv(long),
        "ratings_wide.csv": _csv(wide),
        "clips.csv": _csv(_clips(figures)),
        "codebook.csv": _csv(
            pd.DataFrame(_codebook(shared, figures["scale"]), columns=["name", "kind", "meaning", "values"])
        ),
        "flow.csv": _csv(pd.DataFrame(figures["flow"].items(), columns=["count_of", "n"])),
    }
    charts = [block for section in document.sections for block in section.blocks if isinstance(block, Chart)]
    files |= {f"figures/{number}-{slugify(chart.title)}.svg": chart.svg for number, chart in enumerate(charts, 1)}
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def _long(report: Report, keys: list[str]) -> pd.DataFrame:
    answers = report.answers[report.answers["question"].isin(keys)].sort_values(
        ["rater", "clip", "is_repeat", "question"]
    )
    # Each of the two stages can be marked as not playing.
    question = answers["question"].where(answers["question"] != "will_not_play", "will_not_play_" + answers["stage"])
    rater = answers["rater"].map("R{:02}".format)
    simulated = [each["rater"] for each in report.figures["raters"] if each["is_simulated"]]
    clips = {NO_CLIP: ""} | {clip["number"]: clip["clip"] for clip in report.figures["clips"]}
    return pd.DataFrame(
        {"rater": rater, "simulated": rater.isin(simulated).astype(int), "clip": answers["clip"].map(clips)}
        | {"is_repeat": answers["is_repeat"].astype(int), "question": question, "value": answers["value"]}
    )


def _clips(figures: dict[str, Any]) -> pd.DataFrame:
    scored_by = {number: each["profile"] for each in figures.get("by_profile", ()) for number in each["clips"]}
    for_all = " and ".join(figures["design"]["profiles"])
    return pd.DataFrame(_clip_row(clip, scored_by.get(clip["number"], for_all)) for clip in figures["clips"])


def _clip_row(clip: dict[str, Any], profile: str) -> dict[str, Any]:
    row = {"clip": clip["clip"], "name": clip["name"], "profile": profile} | clip["attributes"]
    for alarm in EVENTS:
        label = clip[alarm]["label"]
        row |= {f"{alarm}_{key}": value for key, value in clip[alarm].items()}
        row[f"{alarm}_label"] = "" if label is None else int(label)
    return row


def _codebook(questions: list[dict[str, Any]], scale: list[str]) -> list[tuple[str, ...]]:
    likert = [*enumerate(scale, 1), ("cannot_judge", "missing")]
    rows: list[tuple[str, ...]] = [(name, "column", meaning, "") for name, meaning in COLUMNS.items()]
    for question in questions:
        options = likert if question["kind"] == "likert" else question["choices"]
        values = "seconds" if question["kind"] == "moment" else "; ".join(f"{key} = {words}" for key, words in options)
        rows.append((question["key"] + "_*" * (question["kind"] == "tick"), question["kind"], question["text"], values))
    return rows


def _csv(table: pd.DataFrame) -> str:
    def as_text(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value

    # Without the byte order mark Excel takes UTF-8 for a legacy encoding.
    return "\ufeff" + table.map(as_text).to_csv(index=False)
