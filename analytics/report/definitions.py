"""What a report's figures mean. A saved report is shown with the definitions that it was computed under."""

from dataclasses import dataclass

from .blocks import Figures


@dataclass(frozen=True)
class Definitions:
    leading_icc: str
    leading_accuracy: str  # the note under the first table of performance
    second_accuracy_key: str
    second_accuracy_title: str
    second_accuracy: str
    in_comparisons: str
    delay: str
    accuracy_method: str
    icc_method: str


PRESENT = Definitions(
    leading_icc="Q,k",
    leading_accuracy="An unobservable clip counts as not right (intention to diagnose). Unlabelled clips are left out.",
    second_accuracy_key="observed_only",
    second_accuracy_title="Observed clips alone",
    second_accuracy="Unobservable clips are left out here, so a system can gain by seeing less.",
    in_comparisons="An unobservable clip counts as not right.",
    delay="Seconds from the raters' onset to the alarm that starts nearest to it, within 10 s, for true positives.",
    accuracy_method="Unlabelled clips were left out. Unobservable clips counted as not right (intention to diagnose).",
    icc_method=(
        "The leading intraclass correlation is ICC(Q,k) of ten Hove, Jorgensen and van der Ark, the reliability of the"
        " clips' mean ratings. Where every rater rated every clip it is ICC(3,k). Otherwise the raters' differences in"
        " leniency count as error, and its interval is a generalised one, simulated from the three mean squares."
    ),
)
OF_0_1_0 = Definitions(
    leading_icc="3,k",
    leading_accuracy="Unobservable and unlabelled clips are left out here, and counted below.",
    second_accuracy_key="worst_case",
    second_accuracy_title="Worst case",
    second_accuracy="Each unobservable positive counts as missed.",
    in_comparisons="Here an unobservable clip counts as no alarm.",
    delay="Seconds from the raters' median onset to the first alarm, for true positives.",
    accuracy_method="Unlabelled and unobservable clips were counted apart.",
    icc_method="",
)


def definitions_of(figures: Figures) -> Definitions:
    return PRESENT if "format" in figures else OF_0_1_0


def outdated_warning(figures: Figures) -> str:
    if definitions_of(figures) is PRESENT:
        return ""
    return (
        "These figures were saved by AURA 0.1.0. Its performance leaves out unobservable clips and pools profiles, and"
        " its leading ICC is too high where clips had different raters."
    )
