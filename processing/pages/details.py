"""Editing what is known about one video, or about a selection."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm, refusals_shown_in
from accounts.models import User

from ..library.attributes import NOT_GIVEN, TABLE_1, title_of
from ..library.describing import describe_videos, tag_names
from ..models import Video
from ..vision.alarms.events import EVENTS_BY_LABEL_NAME
from .library import visible_video
from .selection import selected_videos

KEEP = "keep"  # the choice that leaves a field of each selected video as it is
LABEL_CHOICES = [("True", "Yes"), ("False", "No")]
LABELS = {"True": True, "False": False, "": None}  # by the choice that stands for each


class DetailsForm(EditForm):
    """The details of one video, or of a selection if `video` is None. Only what was changed is saved.

    For one video it starts from the stored values, and for a selection from "Leave as it is".
    """

    def __init__(self, request: SignedInRequest, video: Video | None) -> None:
        super().__init__(request.POST if "save" in request.POST else None)
        self._video = video
        # In the order of the page
        self._add_attribute_fields()
        self._add_choice_field("split", Video.Split.choices, stored=video.split if video else None)
        self._add_label_fields()
        self.fields["generator"] = forms.CharField(required=False, initial=video.generator if video else None)
        self._add_tag_fields()
        self._add_prompt_fields(request.user)

    def _add_attribute_fields(self) -> None:
        attributes = self._video.attributes if self._video else {}
        for name, usual in TABLE_1.items():
            stored = attributes.get(name)
            values = list(usual)
            if stored and stored not in usual:  # An import may have given it another.
                values.append(stored)
            self._add_choice_field(name, [(value, value) for value in values], stored=stored)

    def _add_label_fields(self) -> None:
        labels = self._video.labels if self._video else {}
        for name, event in EVENTS_BY_LABEL_NAME.items():
            self._add_choice_field(name, LABEL_CHOICES, stored=labels.get(event.key))

    def _add_choice_field(self, name: str, options: Sequence[tuple[str, Any]], *, stored: object) -> None:
        choices = [("", NOT_GIVEN), *options]
        initial = "" if stored is None else str(stored)
        if self._video is None:
            choices.insert(0, (KEEP, "Leave as it is"))
            initial = KEEP
        self.fields[name] = forms.ChoiceField(label=title_of(name), choices=choices, initial=initial, required=False)

    def _add_tag_fields(self) -> None:
        if self._video:
            self.fields["tags"] = _tags_field(", ".join(map(str, self._video.tags.all())))
        else:
            self.fields["add_tags"] = _tags_field()
            self.fields["remove_tags"] = _tags_field()

    def _add_prompt_fields(self, user: User) -> None:
        video = self._video
        self.fields["from_prompt"] = forms.ModelChoiceField(
            user.prompts.defer("text"),
            label="Made from my prompt",
            help_text="It inherits that prompt's text and attributes.",
            initial=video.from_prompt_id if video else None,
            required=False,
        )
        self.fields["prompt"] = forms.CharField(
            widget=forms.Textarea({"rows": 4}), required=False, initial=video.prompt if video else None
        )

    def change(self) -> dict[str, Any]:
        """What the user changed, as `describe_videos` takes it. The form must be valid."""
        change: dict[str, Any] = {}
        for name, value in self.changes.items():
            if name in TABLE_1:
                change.setdefault("attributes", {})[name] = value
            elif name == "from_prompt":
                if value:
                    change[name] = value.pk
            elif name in EVENTS_BY_LABEL_NAME:
                change[name] = LABELS[value]
            elif name in ("tags", "add_tags", "remove_tags"):
                change[name] = tag_names(value)
            else:
                change[name] = value
        return change


def _tags_field(initial: str | None = None) -> forms.CharField:
    return forms.CharField(required=False, initial=initial, help_text="Separated by commas.")


@for_researchers
def edit_video(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    """Shows the form for one video's details, and saves it."""
    video = visible_video(request, video_id)
    form = DetailsForm(request, video)
    if form.is_valid():
        with refusals_shown_in(form):
            describe_videos(by=request.user, changes={video.pk: form.change()})
            return redirect("video", video.pk)
    return render(request, "processing/details.html", {"form": form, "subject": video.name})


@require_POST
@for_researchers
def edit_selection(request: SignedInRequest) -> HttpResponse:
    """Shows the form for the selected videos' details, and makes the same change to each."""
    videos = selected_videos(request)
    form = DetailsForm(request, None)
    subject = f"{len(videos)} video{pluralize(videos)}"
    if form.is_valid():
        with refusals_shown_in(form):
            describe_videos(by=request.user, changes=dict.fromkeys(videos, form.change()))
            messages.success(request, f"Updated {subject}.")
            return redirect("library")
    return render(request, "processing/details.html", {"form": form, "subject": subject, "videos": videos})
