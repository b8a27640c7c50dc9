"""Tables of what the raters answered, and of who they and the clips are."""

from evaluation.design.question_kinds import Summary

from ..results.schema import ChoiceItem, RatingItem, Results
from ..results.study import Report
from .blocks import Chart, Section, Table, count, notes, number, only_if, percent, under_heading
from .charts import likert_bars

RATING_TABLES = {
    "realism": "Realism, the paper's Table 3",
    "alarms": "Appropriateness of the alarms",
    "events": "Other items about the clips",
    "system": "Feasibility",
    "about": "Other items about the raters",
}
MOST_SUGGESTIONS = 2000


def ratings_section(results: Results) -> Section:
    """The ratings of each part of the questionnaire, their chart, and the choices about the clips."""
    blocks: list[Table | Chart] = []
    for part, title in RATING_TABLES.items():
        items = [item for item in results.likert if item.part == part]
        blocks.append(_ratings_table(title, items, is_about_clips=part not in ("system", "about")))
    bars = likert_bars("Share of each rating", [(item.label, item.counts) for item in results.likert])
    blocks.append(Chart("Share of each rating", bars, f"1 is “{results.scale[0]}” and 5 is “{results.scale[4]}”."))
    choices = [item for item in results.choices if item.part != "about"]
    blocks.append(_choices_table("Events seen, reasons and other choices", choices))
    return Section("Ratings", blocks)


def _ratings_table(title: str, items: list[RatingItem], *, is_about_clips: bool) -> Table:
    def spread_cells(item: RatingItem) -> list[str]:
        return [item.label, count(item.n), *map(number, (item.mean, item.sd, item.lowest, item.highest))]

    spread_header = ["Mean", "SD", "Lowest", "Highest"]
    if not is_about_clips:
        rows = [[*spread_cells(item), count(item.cannot_judge)] for item in items]
        return Table(title, ["Item", "Raters", *spread_header, "Cannot judge"], rows)
    rows = [[*spread_cells(item), number(item.sd_within_clips), count(item.cannot_judge)] for item in items]
    header = ["Item", "Clips", *spread_header, "SD within clips", "Cannot judge"]
    return Table(title, header, rows, "Of the clips' mean ratings, from 1 to 5.")


def _choices_table(title: str, items: list[ChoiceItem]) -> Table:
    rows = []
    for item in items:
        options = [[option.text, count(option.n), percent(option.n / item.n)] for option in item.options]
        rows += under_heading(item.label, options)
    return Table(title, ["Item", "Answer", "n", "Share"], rows, text_columns=2)


def sample_section(results: Results) -> Section:
    """The clips' attributes, the raters' demographics, and how many there were of both."""
    composition = []
    for attribute in results.composition:
        values = [[value.value, count(value.n), percent(value.share)] for value in attribute.values if value.n]
        composition += under_heading(attribute.title, values)
    demographics = [item for item in results.choices if item.part == "about"]
    flow = [[name.replace("_", " ").capitalize(), count(value)] for name, value in results.flow]
    return Section(
        "Clips and raters",
        [
            Table(
                "Composition, the paper's Table 1", ["Attribute", "Value", "n", "Share"], composition, text_columns=2
            ),
            _choices_table("Raters, the paper's Table 8", demographics),
            Table("Flow", ["Count of", "n"], flow),
        ],
    )


def suggestions_section(report: Report) -> Section:
    """The raters' free text, up to MOST_SUGGESTIONS answers, without who wrote it."""
    quoted = [question for question in report.results.questions if question.kind.summary is Summary.QUOTES]
    labels = {question.key: question.label for question in quoted}
    texts = report.answers[report.answers["question"].isin(labels)].sort_values(["clip", "question", "value"])
    rows = [
        [labels[row.question], report.clip_codes[row.clip], row.value]
        for row in texts.head(MOST_SUGGESTIONS).itertuples()
    ]
    note = notes(
        "Her own words can identify a rater.",
        only_if(len(texts) > len(rows), f"These are the first {MOST_SUGGESTIONS} of {len(texts)}; the bundle has all."),
    )
    return Section("Suggestions", [Table("Free text", ["Item", "Clip", "Text"], rows, note, text_columns=3)])
