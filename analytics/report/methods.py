"""A methods text from the study's real settings."""

from ..results.schema import Design, Results
from .blocks import Section, notes, only_if
from .definitions import definitions_of

ON_THE_PAPERS_ICC = (
    "The ICC may differ from the 0.95 of Seo et al. (arXiv:2511.12241). Their Table 4 gives df1 = 8 for 63 clips and"
    " 9 raters, which suggests that raters were taken as the targets. That measures how steadily raters differ from"
    " each other, not how well they agree about clips."
)


def simulation_warning(results: Results) -> str:
    """A sentence on how many of the raters are simulated. It is empty if none is."""
    simulated, raters = results.simulated_raters, results.flow.raters_with_answers
    warning = f"{simulated} of the {raters} raters are simulated, so these figures are not anyone's judgement."
    return only_if(simulated, warning)


def methods_section(results: Results) -> Section:
    """The methods text, with the versions of the software."""
    versions = ", ".join(f"{package} {version}" for package, version in results.versions.items())
    return Section("Methods", text=[*methods(results), f"Software: {versions}."])


def methods(results: Results) -> list[str]:
    """The paragraphs on the rating, the accuracy and the reliability."""
    return [_on_rating(results), _on_accuracy(results), _on_reliability(results), ON_THE_PAPERS_ICC]


def _on_rating(results: Results) -> str:
    design, flow = results.design, results.flow
    version = " and ".join(results.versions_of_runs or [results.versions["aura-icu"]])
    profiles = " and ".join(design.profiles) or "none"
    return notes(
        simulation_warning(results),
        f"Alarms for {flow.clips} clips were computed with AURA {version} (profile: {profiles}).",
        only_if(results.by_profile, "Each profile's performance was computed on its own clips."),
        only_if(
            design.purpose == "tuning",
            "The study was for tuning, so its figures do not estimate performance on new clips.",
        ),
        f"Of {flow.raters_invited} invited raters, {flow.raters_consented} consented, {flow.raters_finished} finished"
        f" and {flow.raters_withdrawn} withdrew.",
        _on_assignment(design),
        _on_protocol(design),
    )


def _on_assignment(design: Design) -> str:
    shares = "Every rater was assigned every clip."
    if design.raters_per_clip:
        shares = f"Each clip was assigned to {design.raters_per_clip} raters, in balance."
    repeats = only_if(design.repeats, f", with {design.repeats} clips repeated unannounced")
    return f"{shares} Each rater had her own random order{repeats}."


def _on_protocol(design: Design) -> str:
    if design.protocol == "blind_first":
        return (
            "Raters first judged realism and events on clips without overlays; these answers were locked before they"
            " rated the alarms."
        )
    return "Raters judged realism and the alarms together, on clips with overlays."


def _on_labels(results: Results) -> str:
    design = results.design
    if design.label_source == "imported":
        return "Reference labels were imported with the videos."
    if design.protocol == "blind_first":
        vote = "A rater's vote was her blind answer to whether the event happened."
    else:
        vote = (
            "A rater's vote followed the alarm, unless she called it unnecessary or missed; early and late alarms"
            " counted as due."
        )
    adjudicated = results.labels_with_basis("adjudicated")
    return (
        f"{vote} The majority of at least {design.quorum} votes gave the reference label. Ties and clips with fewer"
        f" votes stayed unlabelled unless a researcher adjudicated them ({adjudicated} labels)."
    )


def _on_accuracy(results: Results) -> str:
    return notes(
        _on_labels(results),
        definitions_of(results).accuracy_method,
        f"Intervals are 95% percentile intervals from {results.resamples:,} bootstrap resamples of clips"
        f" (seed {results.seed}), with Wilson intervals for proportions.",
    )


def _on_reliability(results: Results) -> str:
    return notes(
        "Intraclass correlations (Shrout and Fleiss 1979; intervals of McGraw and Wong 1996) take clips as the targets."
        " Where ratings are missing, they come from the variance components of all ratings (Henderson's method III).",
        definitions_of(results).icc_method,
        "“Cannot judge” counts as missing. Krippendorff's α is ordinal, and Gwet's AC2 has quadratic weights.",
    )
