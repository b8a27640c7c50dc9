"""The base of every form that edits something stored, which a colleague or another tab may change meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

QUOTED_CHARACTERS = 300


class EditForm(forms.Form):
    """A form that saves only what its user changed. Give it the stored values as `initial`.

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
        """Validates the form after merging it with what is stored, and adds an error to each field that clashes."""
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
        merged = QueryDict(mutable=True)
        clashing = []
        for bound in self:
            field = bound.field
            stored = _as_text(field.prepare_value(bound.initial))
            shown = sent.get(bound.html_initial_name)
            typed = sent.get(bound.html_name, "")
            if shown is None:
                # If neither came back, the field was added after the user's page was made.
                is_changed = not field.widget.value_omitted_from_data(sent, self.files, bound.html_name)
            else:
                is_changed = _differ(field, shown, typed)
                if is_changed and _differ(field, shown, stored) and _differ(field, stored, typed):
                    clashing.append(bound)
            merged[bound.html_name] = typed if is_changed else stored
            merged[bound.html_initial_name] = stored
        self.data = merged
        return clashing


@contextmanager
def refusals_shown_in(form: forms.BaseForm) -> Iterator[None]:
    """Turns a ValidationError in this block into an error of the form, which can be shown with all that was typed."""
    try:
        yield
    except forms.ValidationError as refusal:
        form.add_error(None, refusal.messages)


def _as_text(value: object) -> str:
    return "" if value is None else str(value).replace("\r\n", "\n")


def _differ(field: forms.Field, one: str, other: str) -> bool:
    """Whether two texts stand for different values of this field. Invalid ones are compared as text."""
    try:
        return bool(field.to_python(one) != field.to_python(other))
    except forms.ValidationError:
        return one != other
