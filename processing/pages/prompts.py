"""Editing the prompt template, and making and listing prompts."""

from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm, refusals_shown_in

from ..library.attributes import TABLE_1, usual_spelling
from ..library.prompts import make_prompts, template_of
from ..models import PromptTemplate

PAGE_SIZE = 24


class TemplateForm(EditForm):
    """The template's text, a box of options for each slot, and how many prompts to make."""

    count = forms.IntegerField(label="Prompts to make", min_value=1, max_value=500, initial=12)
    text = forms.CharField(label="Template", widget=forms.Textarea({"rows": 9}), max_length=10_000)

    def __init__(self, data: Any, template: PromptTemplate) -> None:
        super().__init__(data, initial={"text": template.text})
        for attribute in TABLE_1:
            lines = [f"{value}: {wording}" for value, wording in template.slots.get(attribute, [])]
            widget = forms.Textarea({"rows": len(lines) + 1})
            self.fields[attribute] = forms.CharField(
                label=f"{{{attribute}}}", initial="\n".join(lines), widget=widget, required=False, max_length=5000
            )

    def slots(self) -> dict[str, list[list[str]]]:
        """By attribute, the options that were typed, as [value, wording]. The form must be valid."""
        return {attribute: _options(attribute, self.cleaned_data[attribute]) for attribute in TABLE_1}


def _options(attribute: str, text: str) -> list[list[str]]:
    """A [value, wording] for each line of "value: wording". A line without a colon is its own wording."""
    options = []
    for line in text.splitlines():
        if line.strip():
            value, _, wording = line.partition(":")
            options.append([usual_spelling(attribute, value.strip()), (wording or value).strip()])
    return options


@for_researchers
def prompts_page(request: SignedInRequest) -> HttpResponse:
    """Shows the researcher's template and prompts. Sending the form saves the template and makes more."""
    form = TemplateForm(request.POST or None, template_of(request.user))
    if form.is_valid():
        with refusals_shown_in(form):
            make_prompts(
                by=request.user, text=form.cleaned_data["text"], slots=form.slots(), count=form.cleaned_data["count"]
            )
            return redirect("prompts")
    prompts = request.user.prompts.annotate(video_count=Count("videos")).order_by("-number")
    page = Paginator(prompts, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "processing/prompts.html", {"form": form, "page": page})


@require_POST
@for_researchers
def delete_prompt(request: SignedInRequest, prompt_id: UUID) -> HttpResponse:
    """Deletes one of the researcher's prompts. Videos that were made from it keep its text and attributes."""
    get_object_or_404(request.user.prompts, pk=prompt_id).delete()
    return redirect("prompts")
