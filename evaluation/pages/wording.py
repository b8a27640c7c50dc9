"""The questionnaire's editor: a form for each question, one for the other texts and one for a new question."""

from typing import Any, cast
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
from ..design.question_kinds import LIKERT, QUESTION_KINDS
from ..design.questionnaire import Part, Question
from ..design.rewording import KEYED_TEXTS, OPEN_PARTS, has_fixed_choices, is_built_in
from ..design.stages import stages_of
from ..design.studies import change_study
from ..models import Study
from .studies import managed_study, refusals_as_messages

LONGEST_LABEL = 60  # characters of a new question's text that become its name in reports
# The labels of the keyed texts that are paragraphs. The others are headings.
GENERAL_LABELS = {
    "orientation.clean_intro": "Orientation before the clean clips",
    "orientation.overlay_intro": "Orientation before the alarms",
    "withdrawal.erase": "End of the consent form, if answers are erased on withdrawal",
    "withdrawal.keep": "End of the consent form, if answers are kept on withdrawal",
}


def _textarea(rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options)


class QuestionForm(EditForm):
    """Rewords one question, or removes one that a researcher added."""

    text = _textarea(1, label="Question")
    label = forms.CharField(label="Name in reports")
    hint = forms.CharField(required=False)

    def __init__(self, data: QueryDict | None, question: Question) -> None:
        super().__init__(data, prefix=question.key, initial=question.model_dump(include={"text", "label", "hint"}))
        self.question = question
        if question.kind.has_choices:
            words = "\n".join(dict(question.choices).values())
            meaning = " Keep their number and order." if has_fixed_choices(question) else ""
            self.fields["choices"] = _textarea(
                len(question.choices), label="Options", initial=words, help_text=f"One to a line.{meaning}"
            )
        if not is_built_in(question):
            self.fields["remove"] = forms.BooleanField(label="Remove this item", required=False)

    def reworded(self) -> dict[str, Any]:
        """The question's values with the form's words in them."""
        given = self.question.model_dump() | {name: self.cleaned_data[name] for name in ("text", "label", "hint")}
        if "choices" in self.cleaned_data:
            keys = list(dict(self.question.choices))
            given["choices"] = _choices(self.cleaned_data["choices"], keys)
        return given


class NewQuestionForm(forms.Form):
    """Adds one question, unless it is left empty."""

    prefix = "new"
    text = _textarea(1, label="Question", required=False)
    kind = forms.ChoiceField(choices=[(key, key.title()) for key, kind in QUESTION_KINDS.items() if kind.is_addable])
    part = forms.ChoiceField(label="Section")
    choices = _textarea(3, label="Options", required=False, help_text="For a choice, one to a line.")

    def __init__(self, data: QueryDict | None, study: Study) -> None:
        super().__init__(data)
        field = cast(forms.ChoiceField, self.fields["part"])
        field.choices = [(part, study.instrument.headings[part]) for part in _asked_parts(study) if part in OPEN_PARTS]

    def clean(self) -> None:
        """Refuses options that would go nowhere."""
        given = self.cleaned_data
        if given.get("choices") and not given.get("text"):
            self.add_error("text", "Write the question that these options answer, or clear them.")
        kind = QUESTION_KINDS.get(given.get("kind", ""))
        if given.get("choices") and not (kind and kind.has_choices):
            self.add_error("kind", "Only a choice has options. Pick Choice, or clear them.")

    def added(self) -> list[dict[str, Any]]:
        """The new question's values, under a random key, as a list of one. It is empty if none was written."""
        given = self.cleaned_data
        if not given["text"]:
            return []
        key = f"item_{uuid4().hex[:6]}"
        return [given | {"key": key, "label": given["text"][:LONGEST_LABEL], "choices": _choices(given["choices"], [])}]


class GeneralForm(EditForm):
    """Rewords all but the questions. The field for one of the KEYED_TEXTS is named like `headings.about`."""

    prefix = "general"

    def __init__(self, data: QueryDict | None, study: Study) -> None:
        super().__init__(data)
        instrument = study.instrument
        self.fields["scale"] = _textarea(
            5, label="The scale from 1 to 5", initial="\n".join(instrument.scale), help_text="One to a line."
        )
        self.fields["cannot_judge"] = forms.CharField(label="“Cannot judge”", initial=instrument.cannot_judge)
        for group in KEYED_TEXTS:
            for key, words in getattr(instrument, group).items():
                name = f"{group}.{key}"
                if name in GENERAL_LABELS:
                    self.fields[name] = _textarea(3, label=GENERAL_LABELS[name], initial=words)
                else:
                    self.fields[name] = forms.CharField(label=f"Heading: {key}", initial=words)

    def clean_scale(self) -> list[str]:
        """The scale's words as a list. Refuses any number of lines but five."""
        words = _filled_lines(self.cleaned_data["scale"])
        if len(words) != len(LIKERT):
            raise ValidationError("The scale needs exactly five lines.")
        return words

    def reworded(self) -> dict[str, Any]:
        """A questionnaire's values with the form's words in them, and without `questions`."""
        values: dict[str, Any] = {}
        for name, words in self.cleaned_data.items():
            group, _, key = name.partition(".")
            if key:
                values.setdefault(group, {})[key] = words
            else:
                values[name] = words
        return values


def _filled_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _choices(text: str, keys: list[str]) -> list[tuple[str, str]]:
    """An option for each line of the text. They keep these keys if they are as many, and are numbered otherwise."""
    words = _filled_lines(text)
    if len(keys) != len(words):
        keys = [f"option_{number}" for number in range(1, len(words) + 1)]
    return list(zip(keys, words, strict=True))


def _asked_parts(study: Study) -> list[Part]:
    """The parts of the questionnaire that the study's protocol asks, each once, in the order that raters meet them."""
    return list(dict.fromkeys(part for parts in stages_of(study).values() for part in parts))


@for_researchers
def wording_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Shows the questionnaire's editor. A POST saves all its forms together, or none of them."""
    study = managed_study(request, study_id)
    if request.method != "POST":
        return _edit(request, study)
    # The questionnaire is stored as a whole, so no one may save between reading and writing.
    with transaction.atomic():
        return _edit(request, locked_for(request.user, study))


def _edit(request: SignedInRequest, study: Study) -> HttpResponse:
    """Saves what was sent and redirects. If nothing was sent or it is refused, shows the editor."""
    data = request.POST or None
    asked_parts = _asked_parts(study)
    items = [QuestionForm(data, question) for question in study.instrument.questions if question.part in asked_parts]
    general = GeneralForm(data, study)
    new = NewQuestionForm(data, study)
    for typed in _edits_to_removed_items(request.POST, items):
        messages.warning(request, f"“{typed}” was not saved, since its item has been removed meanwhile.")
    faulty = [form for form in [*items, general, new] if form.errors]
    if faulty:
        messages.error(request, "Nothing was saved yet. See the notes in red below.")
    elif data:
        with refusals_as_messages(request):
            change_study(by=request.user, study=study, questionnaire=_edited_questionnaire(study, items, general, new))
            messages.success(request, "Saved.")
            return redirect("study-wording", study.pk)
    context = {"study": study, "sections": _sections(study, items), "general": general, "new": new}
    return render(request, "evaluation/wording.html", context)


def _edits_to_removed_items(data: QueryDict, items: list[QuestionForm]) -> list[str]:
    """What the researcher typed into items that a colleague has removed, or that the study no longer asks."""
    known_prefixes = {GeneralForm.prefix, *(form.prefix for form in items)}
    # An EditForm sends what each field showed as `initial-<prefix>-<field>`.
    shown = {name.removeprefix("initial-"): data[name] for name in data if name.startswith("initial-")}
    edits = []
    for name, was in shown.items():
        prefix, _, _ = name.partition("-")
        if prefix in known_prefixes or name.endswith("-remove"):
            continue
        typed = data.get(name, was)
        if typed != was:
            edits.append(str(typed))
    return edits


def _edited_questionnaire(
    study: Study, items: list[QuestionForm], general: GeneralForm, new: NewQuestionForm
) -> dict[str, Any]:
    """The questionnaire that these valid forms describe. Questions that the protocol does not ask stay as they are."""
    asked_parts = _asked_parts(study)
    kept = [form.reworded() for form in items if not form.cleaned_data.get("remove")]
    unasked = [question.model_dump() for question in study.instrument.questions if question.part not in asked_parts]
    return general.reworded() | {"questions": kept + unasked + new.added()}


def _sections(study: Study, items: list[QuestionForm]) -> list[tuple[str, list[QuestionForm]]]:
    """Each asked part's heading, with the forms of its questions."""
    sections = []
    for part in _asked_parts(study):
        heading = study.instrument.headings.get(part, "With every clip")
        sections.append((heading, [form for form in items if form.question.part == part]))
    return sections
