"""The questionnaire's editor."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm

from ..design.locking import locked_for
from ..design.question_kinds import QUESTION_KINDS
from ..design.questionnaire import Question
from ..design.rewording import KEYED_TEXTS, OPEN_PARTS, has_fixed_choices, is_built_in
from ..design.stages import stages_of
from ..design.studies import change_study
from ..models import Study
from .studies import managed_study

GENERAL_LABELS = {
    "orientation.clean_intro": "Orientation before the clean clips",
    "orientation.overlay_intro": "Orientation before the alarms",
    "withdrawal.erase": "End of the consent form, if answers are erased on withdrawal",
    "withdrawal.keep": "End of the consent form, if answers are kept on withdrawal",
}


def _lines(rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options)


class QuestionForm(EditForm):
    text = _lines(1, label="Question")
    label = forms.CharField(label="Name in reports")
    hint = forms.CharField(required=False)

    def __init__(self, data: QueryDict | None, question: Question) -> None:
        super().__init__(data, prefix=question.key, initial=question.model_dump(include={"text", "label", "hint"}))
        self.question = question
        if question.kind.has_choices:
            words = "\n".join(dict(question.choices).values())
            meaning = " Keep their number and order." if has_fixed_choices(question) else ""
            self.fields["choices"] = _lines(
                len(question.choices), label="Options", initial=words, help_text=f"One to a line.{meaning}"
            )
        if not is_built_in(question):
            self.fields["remove"] = forms.BooleanField(label="Remove this item", required=False)

    def reworded(self) -> dict[str, Any]:
        given = self.question.model_dump() | {name: self.cleaned_data[name] for name in ("text", "label", "hint")}
        if "choices" in self.cleaned_data:
            given["choices"] = _choices(self.cleaned_data["choices"], list(dict(self.question.choices)))
        return given


class NewQuestionForm(forms.Form):
    prefix = "new"
    text = _lines(1, label="Question", required=False)
    kind = forms.ChoiceField(choices=[(key, key.title()) for key, kind in QUESTION_KINDS.items() if kind.is_addable])
    part = forms.ChoiceField(label="Section")
    choices = _lines(3, label="Options", required=False, help_text="For a choice, one to a line.")

    def clean(self) -> None:
        """Refuses options that would go nowhere."""
        given = self.cleaned_data
        if given.get("choices") and not given.get("text"):
            self.add_error("text", "Write the question that these options answer, or clear them.")
        kind = QUESTION_KINDS.get(given.get("kind", ""))
        if given.get("choices") and not (kind and kind.has_choices):
            self.add_error("kind", "Only a choice has options. Pick Choice, or clear them.")

    def added(self) -> list[dict[str, Any]]:
        given = self.cleaned_data
        choices = _choices(given["choices"], [])
        return (
            [given | {"key": f"item_{uuid4().hex[:6]}", "label": given["text"][:60], "choices": choices}]
            if given["text"]
            else []
        )


class GeneralForm(EditForm):
    prefix = "general"

    def __init__(self, data: QueryDict | None, study: Study) -> None:
        super().__init__(data)
        instrument = study.instrument
        self.fields["scale"] = _lines(
            5, label="The scale from 1 to 5", initial="\n".join(instrument.scale), help_text="One to a line."
        )
        self.fields["cannot_judge"] = forms.CharField(label="“Cannot judge”", initial=instrument.cannot_judge)
        for group in KEYED_TEXTS:
            for key, words in getattr(instrument, group).items():
                name = f"{group}.{key}"
                self.fields[name] = (
                    _lines(3, label=GENERAL_LABELS[name], initial=words)
                    if name in GENERAL_LABELS
                    else forms.CharField(label=f"Heading: {key}", initial=words)
                )

    def clean_scale(self) -> list[str]:
        words = [line for line in self.cleaned_data["scale"].splitlines() if line.strip()]
        if len(words) != 5:
            raise ValidationError("The scale needs exactly five lines.")
        return words

    def reworded(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, words in self.cleaned_data.items():
            group, _, key = name.partition(".")
            values[group] = values.get(group, {}) | {key: words} if key else words
        return values


def _choices(text: str, keys: list[str]) -> list[tuple[str, str]]:
    words = [line for line in text.splitlines() if line.strip()]
    return list(
        zip(keys if len(keys) == len(words) else [f"option_{n + 1}" for n in range(len(words))], words, strict=True)
    )


def _edits_to_removed_items(data: QueryDict, shown: list[QuestionForm]) -> list[str]:
    """What she typed into items that a colleague has removed, or that the study no longer asks."""
    known = {"general", *(form.prefix for form in shown)}
    was = {name.removeprefix("initial-"): data[name] for name in data if name.startswith("initial-")}
    gone = (name for name in was if name.partition("-")[0] not in known and not name.endswith("-remove"))
    return [str(data[name]) for name in gone if data.get(name, was[name]) != was[name]]


@for_researchers
def wording_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    if request.method != "POST":
        return _edit(request, study)
    with (
        transaction.atomic()
    ):  # The questionnaire is stored as a whole, so no one may save between reading and writing.
        return _edit(request, locked_for(request.user, study))


def _edit(request: SignedInRequest, study: Study) -> HttpResponse:
    data = request.POST or None
    asked = [part for parts in stages_of(study).values() for part in parts]
    items = [QuestionForm(data, question) for question in study.instrument.questions if question.part in asked]
    general, new = GeneralForm(data, study), NewQuestionForm(data)
    sections_field: Any = new.fields["part"]
    sections_field.choices = [
        (part, study.instrument.headings[part]) for part in dict.fromkeys(asked) if part in OPEN_PARTS
    ]
    for typed in _edits_to_removed_items(request.POST, items):
        messages.warning(request, f"“{typed}” was not saved, since its item has been removed meanwhile.")
    faulty = [form for form in [*items, general, new] if form.errors]
    if faulty:
        messages.error(request, "Nothing was saved yet. See the notes in red below.")
    elif data:
        unasked = [question.model_dump() for question in study.instrument.questions if question.part not in asked]
        kept = [form.reworded() for form in items if not form.cleaned_data.get("remove")]
        try:
            change_study(
                by=request.user,
                study=study,
                questionnaire=general.reworded() | {"questions": kept + unasked + new.added()},
            )
            messages.success(request, "Saved.")
            return redirect("study-wording", study.pk)
        except ValidationError as refusal:
            messages.error(request, " ".join(refusal.messages))
    sections = [
        (study.instrument.headings.get(part, "With every clip"), [form for form in items if form.question.part == part])
        for part in dict.fromkeys(asked)
    ]
    return render(
        request, "evaluation/wording.html", {"study": study, "sections": sections, "general": general, "new": new}
    )
