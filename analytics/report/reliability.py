"""Tables of reliability, for a study's report and for `aura agreement`."""

from ..stats.icc import LEADING_FORM
from .blocks import Chart, Figures, Section, Table, count, interval, notes, number, percent
from .charts import intervals
from .definitions import definitions_of

ICC_HEADER = ["ICC", "95% CI", "F", "df1", "df2", "p", "Reading"]
LEADING_ICC = "ICC(Q,k) is the reliability of the mean ratings. It is ICC(3,k) where everyone rated everything."
AGREEMENT_HEADER = ["Clips", "Raters", "Ratings", "Ordinal α", "AC2", "Exact agreement"]


def _icc_cells(icc: Figures) -> list[str]:
    p = "<0.001" if icc["p"] is not None and icc["p"] < 0.001 else number(icc["p"], ".3f")
    return [
        number(icc["value"]),
        interval(icc["ci"]),
        number(icc["f"]),
        count(icc["df1"]),
        count(icc["df2"]),
        p,
        icc["reading"],
    ]


def _agreement_cells(found: Figures) -> list[str]:
    used = [count(found[key]) for key in ("targets", "raters", "ratings")]
    return [*used, number(found["alpha"]["ordinal"]), number(found["ac2"]), percent(found["percent_agreement"])]


def _what_was_used(found: Figures) -> str:
    unrated = f"{found['unrated_targets']} have no rating." if found["unrated_targets"] else ""
    if found["ratings"] == found["targets"] * found["raters"]:
        return unrated
    k = number(found["k"], ".1f")
    gaps = f"The table has gaps. All its ratings are used, and k is {k}, the harmonic mean per clip."
    mismatch = f"Clips differ in their raters by q = {number(found['q'], '.3f')}." if found.get("q") else ""
    return notes(gaps, mismatch, unrated)


def agreement_tables(found: Figures) -> list[Table]:
    forms = found["icc"].items()
    others = {f"Krippendorff's α, {level}": alpha for level, alpha in found["alpha"].items()}
    others |= {
        "Gwet's AC1": found["ac1"],
        "Gwet's AC2, quadratic": found["ac2"],
        "Exact agreement": found["percent_agreement"],
    }
    read = [["Raters", ", ".join(found["rater_names"])]]
    read += [["Left out", f"{name}: {what}"] for name, what in found["left_out"].items()]
    return [
        Table("How the table was read", ["Taken as", "Which"], read, words=2),
        Table(
            f"{found['ratings']} ratings of {found['targets']} targets by {found['raters']} raters",
            ["Form", *ICC_HEADER],
            [[f"ICC({form})", *_icc_cells(icc)] for form, icc in forms],
            notes(LEADING_ICC, _what_was_used(found), *(icc["note"] for _, icc in forms)),
        ),
        Table(
            "Other coefficients",
            ["Coefficient", "Value"],
            [[name, number(value, "z.3f")] for name, value in others.items()],
            found["note"],
        ),
    ]


def reliability_section(figures: Figures) -> Section:
    items = sorted(
        (item for item in figures["likert"] if "reliability" in item), key=lambda item: item["part"] != "alarms"
    )
    leading = definitions_of(figures).leading_icc
    leads = [(item["label"], item["reliability"]["icc"][leading]) for item in items]
    everything = items + figures["events"]
    remarks = [
        f"{item['label']}: {remark}"
        for item in items
        if (remark := notes(item["reliability"]["icc"][leading]["note"], _what_was_used(item["reliability"])))
    ]
    blocks: list[Table | Chart] = [
        Table(
            f"ICC({leading}), the paper's Table 4",
            ["Item", *ICC_HEADER],
            [[label, *_icc_cells(icc)] for label, icc in leads],
            notes(
                LEADING_ICC * (leading == LEADING_FORM),
                "Clips are the targets. The reading spans the interval.",
                *remarks,
            ),
        ),
        Chart(
            f"ICC({leading}) with 95% intervals",
            intervals(f"ICC({leading})", [(label, icc["value"], icc["ci"], 0) for label, icc in leads]),
        ),
        Table(
            "Agreement",
            ["Item", *AGREEMENT_HEADER],
            [[item["label"], *_agreement_cells(item["reliability"])] for item in everything],
            notes(
                "The ICC and Krippendorff's α are low when the clips hardly differ, however well the raters agree."
                " Gwet's AC2 is not.",
                *(item["reliability"]["note"] for item in everything),
            ),
        ),
        Table(
            "All ICC forms",
            ["Item", "Form", *ICC_HEADER],
            [
                [item["label"], form, *_icc_cells(icc)]
                for item in items
                for form, icc in item["reliability"]["icc"].items()
            ],
            notes(*(icc["note"] for item in items for icc in item["reliability"]["icc"].values())),
            words=2,
            is_detail=True,
        ),
        Table(
            "Each rater",
            ["Rater", "Ratings", "Leniency, realism", "Leniency, alarms", "Repeated answers", "Same again", "Mean gap"],
            [
                [rater["rater"] + " (simulated)" * rater["is_simulated"], count(rater["ratings"])]
                + [number(value, "+z.2f") for value in rater["leniency"].values()]
                + [
                    count(rater["repeats"]["pairs"]),
                    percent(rater["repeats"]["same"]),
                    number(rater["repeats"]["mean_gap"]),
                ]
                for rater in figures["raters"]
            ],
            "Leniency is how many points she rates above the others on the same clips. Second showings count only"
            " here.",
            is_detail=True,
        ),
    ]
    return Section("Reliability", blocks)
