"""The publication bundle: data, codebook, figures, methods, and an R script that recomputes the main figures."""

import json
import zipfile
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from django.utils.text import slugify

from analytics.results.schema import ClipRow, Results
from analytics.results.study import Report
from evaluation.design.question_kinds import Summary
from evaluation.design.questionnaire import Question
from evaluation.models import pseudonym_of

from ..blocks import Chart, notes, only_if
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
    """The zip file. Without `identifying` it has no free text and no rater's own demographics."""
    results = report.results
    questions = [question for question in results.questions if identifying or not _can_identify(question)]
    long = _long(report, questions)
    wide = long.pivot(index=["rater", "simulated", "clip", "is_repeat"], columns="question", values="value")
    files = {
        "README.txt": _readme(report, document, identifying=identifying),
        "methods.txt": "\n\n".join(methods(results)),
        "report.json": json.dumps(results.as_json(), indent=1),
        "recompute.R": Path(__file__).with_name("recompute.R").read_text(),
        "ratings_long.csv": _csv(long),
        "ratings_wide.csv": _csv(wide.reset_index()),
        "clips.csv": _csv(_clips(results)),
        "codebook.csv": _csv(_codebook(questions, results.scale)),
        "flow.csv": _csv(pd.DataFrame(list(results.flow), columns=["count_of", "n"])),
    }
    charts = [block for section in document.sections for block in section.blocks if isinstance(block, Chart)]
    files |= {f"figures/{number}-{slugify(chart.title)}.svg": chart.svg for number, chart in enumerate(charts, 1)}
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def _can_identify(question: Question) -> bool:
    return question.kind.summary is Summary.QUOTES or question.part == "about"


def _readme(report: Report, document: Document, *, identifying: bool) -> str:
    erased = report.results.flow.answers - len(report.answers)
    return notes(
        f"{document.title}: {document.subtitle}.",
        document.warning,
        only_if(identifying, "It holds free text and each rater's demographics, which can identify her."),
        only_if(erased, f"{erased} answers were erased on withdrawal after the figures were saved."),
        "Run `Rscript recompute.R` in this folder. Text that a spreadsheet would run as a formula has a ' before it.",
    )


def _long(report: Report, questions: list[Question]) -> pd.DataFrame:
    """The answers to these questions, with a row for each."""
    answers = report.answers[report.answers["question"].isin([question.key for question in questions])]
    answers = answers.sort_values(["rater", "clip", "is_repeat", "question"])
    keys = answers["question"]
    is_by_stage = keys.isin([question.key for question in questions if question.kind.is_asked_in_each_stage])
    pseudonyms = answers["rater"].map(pseudonym_of)
    simulated = [row.rater for row in report.results.raters if row.is_simulated]
    columns = {
        "rater": pseudonyms,
        "simulated": pseudonyms.isin(simulated).astype(int),
        "clip": answers["clip"].map(report.clip_codes),
        "is_repeat": answers["is_repeat"].astype(int),
        "question": keys.mask(is_by_stage, keys + "_" + answers["stage"]),
        "value": answers["value"],
    }
    return pd.DataFrame(columns)


def _clips(results: Results) -> pd.DataFrame:
    scored_by = {number: scored.profile for scored in results.by_profile for number in scored.clips}
    for_all = " and ".join(results.design.profiles)
    return pd.DataFrame(_clip_row(clip, scored_by.get(clip.number, for_all)) for clip in results.clips)


def _clip_row(clip: ClipRow, profile: str) -> dict[str, Any]:
    row: dict[str, Any] = {"clip": clip.clip, "name": clip.name, "profile": profile} | clip.attributes
    for key, judgement in clip.judgements.items():
        row |= {f"{key}_{field}": value for field, value in judgement}
        row[f"{key}_label"] = "" if judgement.label is None else int(judgement.label)
    return row


def _codebook(questions: list[Question], scale: list[str]) -> pd.DataFrame:
    rows = [(name, "column", meaning, "") for name, meaning in COLUMNS.items()]
    for question in questions:
        kind = question.kind
        name = f"{question.key}_*" if kind.is_asked_in_each_stage else question.key
        rows.append((name, kind.key, question.text, kind.codes(choices=question.choices, scale=scale)))
    return pd.DataFrame(rows, columns=["name", "kind", "meaning", "values"])


def _csv(table: pd.DataFrame) -> str:
    def as_text(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value

    # Without the byte order mark Excel takes UTF-8 for a legacy encoding.
    return "\ufeff" + table.map(as_text).to_csv(index=False)
