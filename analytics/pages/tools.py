"""Statistics that need no study: agreement of another tool's ratings, and the sample size planner."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import SignedInRequest, for_researchers
from processing.formats.tables import MAX_BYTES, BadTable

from ..ratings_table.agreement import agreement_of
from ..ratings_table.cells import parse_scale
from ..report.reliability import agreement_tables
from ..stats.planner import MOST_RATERS, clips_needed, raters_needed


class AgreementForm(forms.Form):
    """A table of ratings, and how to read it."""

    file = forms.FileField(
        label="Table",
        help_text="CSV or XLSX. Either the columns target, rater and score, or target and a column for each rater.",
    )
    scale = forms.CharField(
        initial="1-5", required=False, help_text="A rating outside it is an error. Leave it empty for any number."
    )
    question = forms.CharField(required=False, help_text="Only if a “question” column holds several.")
    raters = forms.CharField(
        label="Raters' columns",
        required=False,
        help_text="Their headings, with commas between. Leave it empty to have them found by their values.",
    )


def _share(label: str, initial: float, help_text: str = "") -> forms.FloatField:
    return forms.FloatField(label=label, initial=initial, min_value=0.01, max_value=0.99, help_text=help_text)


class PlannerForm(forms.Form):
    """What a planned study expects to find, and how precisely it should find it."""

    width = _share("Wanted width of the intervals", 0.2, "0.2 is about ±0.1.")
    recall = _share("Expected recall", 0.9)
    specificity = _share("Expected specificity", 0.9)
    prevalence = _share("Share of clips with the event", 0.4)
    single_icc = _share("Expected ICC of a single rater", 0.4, "ICC(3,1), which overlooks leniency.")
    agreement_icc = forms.FloatField(
        label="The same ICC with leniency counted",
        initial=0.3,
        required=False,
        min_value=0.01,
        max_value=0.99,
        help_text="ICC(2,1). It matters only if each clip goes to some of the raters.",
    )
    pool = forms.IntegerField(
        label="Raters in all",
        required=False,
        min_value=2,
        max_value=MOST_RATERS,
        help_text="If each clip goes to only some of them. Leave it empty if everyone rates every clip.",
    )

    def clean(self) -> None:
        """Where clips go to only some of the raters, it needs an ICC(2,1) that is no higher than the ICC(3,1)."""
        given = self.cleaned_data
        if self.errors or not given["pool"]:
            return
        if given["agreement_icc"] is None or given["agreement_icc"] > given["single_icc"]:
            self.add_error("agreement_icc", "Give a value that is at most the expected ICC of a single rater.")


@for_researchers
def agreement_page(request: SignedInRequest) -> HttpResponse:
    """Shows the reliability of an uploaded table of ratings. Nothing is stored."""
    form, tables = AgreementForm(request.POST or None, request.FILES or None), []
    if form.is_valid():
        given = form.cleaned_data
        try:
            scale = parse_scale(given["scale"]) if given["scale"] else None
            data = given["file"].read(MAX_BYTES + 1)
            tables = agreement_tables(
                agreement_of(data, scale=scale, question=given["question"] or None, raters=given["raters"])
            )
        except BadTable as error:
            form.add_error(None, str(error))
    return render(request, "analytics/agreement.html", {"form": form, "tables": tables})


@for_researchers
def planner_page(request: SignedInRequest) -> HttpResponse:
    """Shows how many clips and raters give intervals of the wanted width."""
    form = PlannerForm(request.GET or {name: field.initial for name, field in PlannerForm.base_fields.items()})
    plan: dict[str, Any] = {}
    if form.is_valid():
        given = dict(form.cleaned_data)
        of_raters = {name: given.pop(name) for name in ("single_icc", "pool", "agreement_icc")}
        plan["clips"] = clips_needed(**given)
        plan["raters"] = raters_needed(width=given["width"], clips=plan["clips"], **of_raters)
        plan["most_raters"] = of_raters["pool"] or MOST_RATERS
    return render(request, "analytics/planner.html", {"form": form} | plan)
