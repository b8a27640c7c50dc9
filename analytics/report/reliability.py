"""Tables of reliability, for a study's report and for `aura agreement`."""

from typing import Any

from ..results.schema import IccForm, RaterRow, Reliability, Results, TableReliability
from ..stats.icc import LEADING_FORM
from .blocks import Chart, Section, Table, count, interval, notes, number, only_if, percent
from .charts import intervals
from .definitions import definitions_of

ICC_HEADER = ["ICC", "95% CI", "F", "df1", "df2", "p", "Reading"]
LEADING_ICC = "ICC(Q,k) is the reliability of the mean ratings. It is ICC(3,k) where everyone rated everything."

Items = list[tuple[str, Reliability]]  # each with its question's label


def reliability_section(results: Results) -> Section:
    """The agreement on each statement about clips, the alarms' first, and on each event."""
    alarms_first = sorted(results.likert, key=lambda item: item.part != "alarms")
    statements = [(item.label, item.reliability) for item in alarms_first if item.reliability]
    events = [(item.label, item.reliability) for item in results.events]
    leading = definitions_of(results).leading_icc
    blocks: list[Table | Chart] = [
        _leading_icc_table(statements, leading),
        _leading_icc_chart(statements, leading),
        _agreement_table(statements + events),
        _all_forms_table(statements),
        _raters_table(results.raters),
    ]
    return Section("Reliability", blocks)


def agreement_tables(figures: dict[str, Any]) -> list[Table]:
    """The tables of `aura agreement` and of its page, from what `agreement_of` returned."""
    found = TableReliability.model_validate(figures)
    read = [["Raters", ", ".join(found.rater_names)]]
    read += [["Left out", f"{name}: {what}"] for name, what in found.left_out.items()]
    others = {f"Krippendorff's α, {level}": alpha for level, alpha in found.alpha.items()}
    others |= {"Gwet's AC1": found.ac1, "Gwet's AC2, quadratic": found.ac2, "Exact agreement": found.percent_agreement}
    return [
        Table("How the table was read", ["Taken as", "Which"], read, text_columns=2),
        Table(
            f"{found.ratings} ratings of {found.targets} targets by {found.raters} raters",
            ["Form", *ICC_HEADER],
            [[f"ICC({form})", *_icc_cells(icc)] for form, icc in found.icc.items()],
            notes(LEADING_ICC, _what_was_used(found), *(icc.note for icc in found.icc.values())),
        ),
        Table(
            "Other coefficients",
            ["Coefficient", "Value"],
            [[name, number(value, "z.3f")] for name, value in others.items()],
            found.note,
        ),
    ]


def _icc_cells(icc: IccForm) -> list[str]:
    p = "<0.001" if icc.p is not None and icc.p < 0.001 else number(icc.p, ".3f")
    return [number(icc.value), interval(icc.ci), number(icc.f), count(icc.df1), count(icc.df2), p, icc.reading]


def _what_was_used(found: Reliability) -> str:
    """A note on the gaps in the table of ratings. It is empty if there are none."""
    unrated = only_if(found.unrated_targets, f"{found.unrated_targets} have no rating.")
    if found.ratings == found.targets * found.raters:
        return unrated
    return notes(
        f"The table has gaps. All its ratings are used, and k is {number(found.k, '.1f')}, the harmonic mean per clip.",
        only_if(found.q, f"Clips differ in their raters by q = {number(found.q, '.3f')}."),
        unrated,
    )


def _leading_icc_table(items: Items, form: str) -> Table:
    rows, remarks = [], []
    for label, found in items:
        rows.append([label, *_icc_cells(found.icc[form])])
        if remark := notes(found.icc[form].note, _what_was_used(found)):
            remarks.append(f"{label}: {remark}")
    meaning = only_if(form == LEADING_FORM, LEADING_ICC)
    note = notes(meaning, "Clips are the targets. The reading spans the interval.", *remarks)
    return Table(f"ICC({form}), the paper's Table 4", ["Item", *ICC_HEADER], rows, note)


def _leading_icc_chart(items: Items, form: str) -> Chart:
    points = [(label, found.icc[form].value, found.icc[form].ci, 0) for label, found in items]
    return Chart(f"ICC({form}) with 95% intervals", intervals(f"ICC({form})", points))


def _agreement_table(items: Items) -> Table:
    rows = [
        [
            label,
            *map(count, (found.targets, found.raters, found.ratings)),
            number(found.alpha["ordinal"]),
            number(found.ac2),
            percent(found.percent_agreement),
        ]
        for label, found in items
    ]
    note = notes(
        "The ICC and Krippendorff's α are low when the clips hardly differ, however well the raters agree."
        " Gwet's AC2 is not.",
        *(found.note for _, found in items),
    )
    header = ["Item", "Clips", "Raters", "Ratings", "Ordinal α", "AC2", "Exact agreement"]
    return Table("Agreement", header, rows, note)


def _all_forms_table(items: Items) -> Table:
    forms = [(label, form, icc) for label, found in items for form, icc in found.icc.items()]
    rows = [[label, form, *_icc_cells(icc)] for label, form, icc in forms]
    note = notes(*(icc.note for _, _, icc in forms))
    return Table("All ICC forms", ["Item", "Form", *ICC_HEADER], rows, note, text_columns=2, is_detail=True)


def _raters_table(raters: list[RaterRow]) -> Table:
    rows = [
        [
            f"{row.rater} (simulated)" if row.is_simulated else row.rater,
            count(row.ratings),
            *(number(points, "+z.2f") for points in row.leniency.values()),
            count(row.repeats.pairs),
            percent(row.repeats.same),
            number(row.repeats.mean_gap),
        ]
        for row in raters
    ]
    header = ["Rater", "Ratings", "Leniency, realism", "Leniency, alarms", "Repeated answers", "Same again", "Mean gap"]
    note = "Leniency is how many points she rates above the others on the same clips. Second showings count only here."
    return Table("Each rater", header, rows, note, is_detail=True)
