"""A whole report, in reading order."""

from dataclasses import dataclass

from ..results.answers import NO_CLIP
from ..results.study import Report
from .blocks import Chart, Figures, Section, Table, count, notes, number, percent
from .charts import likert_bars
from .definitions import outdated_warning
from .methods import methods, simulation_warning
from .performance import performance_sections
from .reliability import reliability_section
from .robustness import sweep_section

LIKERT_TABLES = {
    "realism": "Realism, the paper's Table 3",
    "alarms": "Appropriateness of the alarms",
    "events": "Other items about the clips",
    "system": "Feasibility",
    "about": "Other items about the raters",
}
MOST_SUGGESTIONS = 2000


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    warning: str
    has_simulated_raters: bool
    sections: list[Section]


def lay_out(report: Report, *, with_free_text: bool) -> Document:
    figures, flow = report.figures, report.figures["flow"]
    versions = ", ".join(map(" ".join, figures["versions"].items()))
    sections = [
        *performance_sections(figures),
        _ratings_section(figures),
        reliability_section(figures),
        *(sweep_section(figures, sweep) for sweep in figures["sweeps"]),
        _sample_section(figures),
        *([_suggestions_section(report)] if with_free_text else []),
        Section("Methods", text=[*methods(figures), f"Software: {versions}."]),
    ]
    for section in sections:
        section.blocks[:] = [block for block in section.blocks if isinstance(block, Chart) or block.rows]
    subtitle = (
        f"{flow['clips']} clips · {flow['raters_with_answers']} raters ·"
        f" {figures['made_at'][:16].replace('T', ' ')} UTC"
    )
    warning = notes(simulation_warning(figures), outdated_warning(figures))
    shown = [section for section in sections if section.blocks or section.text]
    return Document(figures["name"], subtitle, warning, bool(figures["simulated_raters"]), shown)


def _choices_table(title: str, items: list[Figures]) -> Table:
    rows = [
        [item["label"] * (not at), option["text"], count(option["n"]), percent(option["n"] / item["n"])]
        for item in items
        for at, option in enumerate(item["options"])
    ]
    return Table(title, ["Item", "Answer", "n", "Share"], rows, words=2)


def _ratings_section(figures: Figures) -> Section:
    blocks: list[Table | Chart] = []
    for part, title in LIKERT_TABLES.items():
        is_per_clip = part not in ("system", "about")
        rows = [
            [
                item["label"],
                count(item["n"]),
                *(number(item[key]) for key in ("mean", "sd", "lowest", "highest")),
                *([number(item["sd_within_clips"])] if is_per_clip else []),
                count(item["cannot_judge"]),
            ]
            for item in figures["likert"]
            if item["part"] == part
        ]
        header = [
            "Item",
            "Clips" if is_per_clip else "Raters",
            "Mean",
            "SD",
            "Lowest",
            "Highest",
            *["SD within clips"] * is_per_clip,
            "Cannot judge",
        ]
        blocks.append(Table(title, header, rows, "Of the clips' mean ratings, from 1 to 5." * is_per_clip))
    bars = likert_bars("Share of each rating", [(item["label"], item["counts"]) for item in figures["likert"]])
    blocks.append(
        Chart("Share of each rating", bars, f"1 is “{figures['scale'][0]}” and 5 is “{figures['scale'][4]}”.")
    )
    choices = [item for item in figures["choices"] if item["part"] != "about"]
    return Section("Ratings", [*blocks, _choices_table("Events seen, reasons and other choices", choices)])


def _sample_section(figures: Figures) -> Section:
    composition = [
        [group["title"] * (not at), row["value"], count(row["n"]), percent(row["share"])]
        for group in figures["composition"]
        for at, row in enumerate(row for row in group["values"] if row["n"])
    ]
    flow = [[name.replace("_", " ").capitalize(), count(value)] for name, value in figures["flow"].items()]
    return Section(
        "Clips and raters",
        [
            Table("Composition, the paper's Table 1", ["Attribute", "Value", "n", "Share"], composition, words=2),
            _choices_table(
                "Raters, the paper's Table 8", [item for item in figures["choices"] if item["part"] == "about"]
            ),
            Table("Flow", ["Count of", "n"], flow),
        ],
    )


def _suggestions_section(report: Report) -> Section:
    labels = {
        question["key"]: question["label"] for question in report.figures["questions"] if question["kind"] == "text"
    }
    texts = report.answers[report.answers["question"].isin(labels)].sort_values(["clip", "question", "value"])
    rows = [
        [labels[row.question], "" if row.clip == NO_CLIP else f"C{row.clip:02}", row.value]
        for row in texts.head(MOST_SUGGESTIONS).itertuples()
    ]
    more = f" These are the first {MOST_SUGGESTIONS} of {len(texts)}; the bundle has all." * (len(texts) > len(rows))
    note = f"Her own words can identify a rater.{more}"
    return Section("Suggestions", [Table("Free text", ["Item", "Clip", "Text"], rows, note, words=3)])
