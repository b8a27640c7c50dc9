"""The tick boxes with which a researcher chooses a study's optional events."""

from typing import Any

from django import forms

from processing.vision.alarms.events import OPTIONAL_EVENTS


class EventChoiceForm(forms.ModelForm):
    """A study's form with a tick box for each optional event, after its protocol."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        names = list(self.fields)
        for key, event in OPTIONAL_EVENTS.items():
            self.fields[key] = forms.BooleanField(
                label=f"Ask about {event.name.lower()}",
                required=False,
                initial=key in self.instance.optional_events,
                help_text="Raters get its questions, and the report scores its alarm. Mention it in the consent text.",
            )
        self.order_fields([*names[: names.index("protocol") + 1], *OPTIONAL_EVENTS])

    def as_settings(self, values: dict[str, Any]) -> dict[str, Any]:
        """Some of the form's cleaned values, with any tick boxes among them turned into `optional_events`."""
        settings = {name: value for name, value in values.items() if name not in OPTIONAL_EVENTS}
        if len(settings) < len(values):
            settings["optional_events"] = [key for key in OPTIONAL_EVENTS if self.cleaned_data[key]]
        return settings
