"""A methods text from the study's real settings."""

from .blocks import Figures, notes
from .definitions import definitions_of


def simulation_warning(figures: Figures) -> str:
    simulated, raters = figures["simulated_raters"], figures["flow"]["raters_with_answers"]
    return (
        f"{simulated} of the {raters} raters are simulated, so these figures are not anyone's judgement."
        if simulated
        else ""
    )


def methods(figures: Figures) -> list[str]:
    design, flow, is_blind = figures["design"], figures["flow"], figures["design"]["protocol"] == "blind_first"
    definitions = definitions_of(figures)
    version = " and ".join(figures.get("versions_of_runs") or [figures["versions"]["aura-icu"]])
    rating = notes(
        simulation_warning(figures),
        f"Alarms for {flow['clips']} clips were computed with AURA {version} (profile:"
        f" {' and '.join(design['profiles']) or 'none'}).",
        "Each profile's performance was computed on its own clips." * bool(figures.get("by_profile")),
        "The study was for tuning, so its figures do not estimate performance on new clips."
        * (design["purpose"] == "tuning"),
        f"Of {flow['raters_invited']} invited raters, {flow['raters_consented']} consented, {flow['raters_finished']}"
        f" finished and {flow['raters_withdrawn']} withdrew.",
        (
            f"Each clip was assigned to {design['raters_per_clip']} raters, in balance."
            if design["raters_per_clip"]
            else "Every rater was assigned every clip."
        ),
        "Each rater had her own random order"
        + (f", with {design['repeats']} clips repeated unannounced." if design["repeats"] else "."),
        (
            "Raters first judged realism and events on clips without overlays; these answers were locked before they"
            " rated the alarms."
            if is_blind
            else "Raters judged realism and the alarms together, on clips with overlays."
        ),
    )
    vote = (
        "A rater's vote was her blind answer to whether the event happened."
        if is_blind
        else (
            "A rater's vote followed the alarm, unless she called it unnecessary or missed; early and late alarms"
            " counted as due."
        )
    )
    adjudicated = sum(found["bases"].get("adjudicated", 0) for found in figures["alarms"].values())
    labels = (
        "Reference labels were imported with the videos."
        if design["label_source"] == "imported"
        else (
            f"{vote} The majority of at least {design['quorum']} votes gave the reference label. Ties and clips with"
            f" fewer votes stayed unlabelled unless a researcher adjudicated them ({adjudicated} labels)."
        )
    )
    return [
        rating,
        (
            f"{labels} {definitions.accuracy_method} Intervals are 95% percentile intervals"
            f" from {figures['resamples']:,} bootstrap resamples of clips (seed {figures['seed']}), with Wilson"
            " intervals for proportions."
        ),
        notes(
            "Intraclass correlations (Shrout and Fleiss 1979; intervals of McGraw and Wong 1996) take clips as the"
            " targets. Where ratings are missing, they come from the variance components of all ratings (Henderson's"
            " method III).",
            definitions.icc_method,
            "“Cannot judge” counts as missing. Krippendorff's α is ordinal, and Gwet's AC2 has quadratic weights.",
        ),
        (
            "The ICC may differ from the 0.95 of Seo et al. (arXiv:2511.12241). Their Table 4 gives df1 = 8 for 63"
            " clips and 9 raters, which suggests that raters were taken as the targets. That measures how steadily"
            " raters differ from each other, not how well they agree about clips."
        ),
    ]
