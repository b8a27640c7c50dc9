"""The base of every form that edits something stored, which a colleague or another tab may change meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

QUOTED_CHARACTERS = 300


class EditForm(forms.Form):
    """Saves only what its user changed. Give it the stored values as `initial`.

    Each field goes to the browser with a hidden copy of what it showed. One that comes back unchanged takes the value
    that is stored now. One that two people have changed is refused once, with the other's value in the message.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    @property
    def changes(self) -> dict[str, Any]:
        """The cleaned values that differ from the stored ones."""
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def full_clean(self) -> None:
        clashing = self._merge() if self.is_bound else []
        super().full_clean()
        for bound in clashing:
            words = dict(getattr(bound.field, "choices", ())).get(bound.initial, bound.initial)
            stored = Truncator("nothing" if words in (None, "") else f"“{words}”").chars(QUOTED_CHARACTERS)
            self.add_error(bound.name, f"Someone has changed this to {stored} meanwhile. Save again to keep yours.")

    def _merge(self) -> list[forms.BoundField]:
        """Brings the data up to date with what is stored, and returns the fields that both sides have changed."""
        # Browsers end lines with CR LF, whatever they were given.
        sent = {name: value.replace("\r\n", "\n") for name, value in self.data.items()}
        merged, clashing = QueryDict(mutable=True), []
        for bound in self:
            field, stored = bound.field, _as_text(bound.field.prepare_value(bound.initial))
            shown = sent.get(bound.html_initial_name)
            if shown is None and field.widget.value_omitted_from_data(sent, self.files, bound.html_name):
                # It was added after her page was made.
                merged[bound.html_name] = merged[bound.html_initial_name] = stored
                continue
            typed = sent.get(bound.html_name, "")
            is_hers = shown is None or _differ(field, shown, typed)
            if is_hers and shown is not None and _differ(field, shown, stored) and _differ(field, stored, typed):
                clashing.append(bound)
            merged[bound.html_name], merged[bound.html_initial_name] = typed if is_hers else stored, stored
        self.data = merged
        return clashing


@contextmanager
def refusals_shown_in(form: forms.BaseForm) -> Iterator[None]:
    """If the action in this block refuses, the form gets the reason, and can be shown again with all that was typed."""
    try:
        yield
    except forms.ValidationError as refusal:
        form.add_error(None, refusal.messages)


def _as_text(value: object) -> str:
    return "" if value is None else str(value).replace("\r\n", "\n")


def _differ(field: forms.Field, one: str, other: str) -> bool:
    try:
        return bool(field.to_python(one) != field.to_python(other))
    except forms.ValidationError:
        return one != other
