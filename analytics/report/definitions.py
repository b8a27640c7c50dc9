"""What a report's figures mean. A saved report is shown with the definitions that it was computed under."""

from collections.abc import Callable
from dataclasses import dataclass

from ..results.schema import Metrics, Performance, Results


@dataclass(frozen=True)
class Definitions:
    """The choices and sentences that differ between formats of the results."""

    leading_icc: str
    leading_accuracy: str  # the note under the first table of performance
    second_metrics: Callable[[Performance], Metrics]  # for a second table, where some clips were unobservable
    second_accuracy_title: str
    second_accuracy: str
    in_comparisons: str
    delay: str
    accuracy_method: str
    icc_method: str


PRESENT = Definitions(
    leading_icc="Q,k",
    leading_accuracy="An unobservable clip counts as not right (intention to diagnose). Unlabelled clips are left out.",
    second_metrics=lambda performance: performance.observed_only,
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
    second_metrics=lambda performance: performance.worst_case,
    second_accuracy_title="Worst case",
    second_accuracy="Each unobservable positive counts as missed.",
    in_comparisons="Here an unobservable clip counts as no alarm.",
    delay="Seconds from the raters' median onset to the first alarm, for true positives.",
    accuracy_method="Unlabelled and unobservable clips were counted apart.",
    icc_method="",
)


def definitions_of(results: Results) -> Definitions:
    """The definitions that these results were computed under."""
    return OF_0_1_0 if results.format == 1 else PRESENT


def outdated_warning(results: Results) -> str:
    """What a reader must know about results that an earlier version saved. It is empty for present ones."""
    if definitions_of(results) is PRESENT:
        return ""
    return (
        "These figures were saved by AURA 0.1.0. Its performance leaves out unobservable clips and pools profiles, and"
        " its leading ICC is too high where clips had different raters."
    )
